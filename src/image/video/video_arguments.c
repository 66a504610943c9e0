#include "image/video/video_arguments.h"

#include <string.h>

// Left alone, ffmpeg converts with the BT.601 matrix and tags nothing, and players assume BT.709.
#define TO_BT709(PIXELS)                                                                           \
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"        \
    "format=" PIXELS ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:"   \
    "range=tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

typedef struct {
    const char *format;
    const char *options;   // the filters, then the other options
    int worst_rate_factor; // what quality 0 would be; 0 where there is no such setting
} Recipe;

static const Recipe recipes[] = {
    {"mov",
     TO_BT709("yuva444p10le") " -c:v prores_ks -profile:v 4444 -qscale:v 4"
                              " -alpha_bits 16 -vendor apl0 -movflags +write_colr",
     0},
    {"webm",
     TO_BT709("yuva420p") " -c:v libvpx-vp9 -b:v 0 -deadline realtime -cpu-used 5"
                          " -row-mt 1 -auto-alt-ref 0",
     63},
    // H.264 that plays everywhere has even sides.
    {"mp4",
     "pad=ceil(iw/2)*2:ceil(ih/2)*2," TO_BT709(
         "yuv420p") " -c:v libx264"
                    " -preset veryfast -movflags +faststart+write_colr",
     51},
    // A palette for each frame: one for all would keep every frame in memory until the end.
    {"gif",
     "split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[p];"
     "[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 -loop 0",
     0},
    {"apng",
     "setparams=color_primaries=bt709:color_trc=iec61966-2-1 -c:v apng -pred up "
     "-compression_level 3"
     " -plays 0",
     0},
};

enum { DEFAULT_QUALITY = 70 };

// A GIF shows a frame for whole hundredths of a second, and browsers slow down a single hundredth.
enum { MOST_GIF_FPS = 100, THINNED_GIF_FPS = 50 };

static const char *raw_pixel_format(const Image *frame) {
    if (frame->type == SAMPLE_U8)
        return "rgba";
    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? "rgba64le" : "rgba64be";
}

GStrv video_arguments(const Format *format, const FileSettings *settings, const Image *frame) {
    const Recipe *recipe = recipes;
    while (strcmp(recipe->format, format->name) != 0)
        recipe++;
    g_autoptr(GString) line = g_string_new("ffmpeg -loglevel error -nostats -xerror -y");
    g_string_append_printf(line,
                           " -f rawvideo -pixel_format %s -video_size %dx%d -framerate %d/%d"
                           " -i pipe:0 -vf ",
                           raw_pixel_format(frame), frame->width, frame->height,
                           settings->fps_numerator, settings->fps_denominator);
    if (g_str_equal(format->name, "gif") &&
        settings->fps_numerator > (int64_t)MOST_GIF_FPS * settings->fps_denominator)
        g_string_append_printf(line, "fps=%d:round=up,", THINNED_GIF_FPS);
    g_string_append(line, recipe->options);
    int quality = settings->quality ? settings->quality : DEFAULT_QUALITY;
    // A rate factor of 0 would switch H.264 to a profile that few players have.
    if (recipe->worst_rate_factor)
        g_string_append_printf(line, " -crf %d",
                               MAX(1, recipe->worst_rate_factor * (100 - quality) / 100));
    g_string_append_printf(line, " -fflags +bitexact -f %s file:/proc/self/fd/%d", format->name,
                           VIDEO_OUTPUT_DESCRIPTOR);
    return g_strsplit(line->str, " ", -1);
}
