#include "image/video/clip.h"

#include <stdlib.h>
#include <string.h>

#include "image/primaries.h"
#include "image/video/tool.h"

static const char QUESTION[] =
    "-select_streams V:0 -of default=noprint_wrappers=1 -show_entries "
    "packet=pts,dts,flags:format=format_name:"
    "stream=codec_name,width,height,pix_fmt,sample_aspect_ratio,color_range,color_space,"
    "color_transfer,color_primaries,avg_frame_rate,r_frame_rate,time_base:stream_tags=alpha_mode:"
    "stream_side_data=displaymatrix";

bool clip_is_named(const char *path) {
    return g_regex_match_simple("\\.(mp4|m4v|mov|mkv|webm|avi|mxf|ts|mts|m2ts|mpg|mpeg)$", path,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static const char *fact(GHashTable *facts, const char *name) {
    const char *value = g_hash_table_lookup(facts, name);
    return value ? value : "unknown";
}

static bool fact_matches(GHashTable *facts, const char *name, const char *pattern) {
    return g_regex_match_simple(pattern, fact(facts, name), G_REGEX_RAW, 0);
}

// Of "25", "1/25" or "4:3"; 0 if it is not known.
static double fact_number(GHashTable *facts, const char *name) {
    char *rest = NULL;
    double above = g_ascii_strtod(fact(facts, name), &rest);
    double below = *rest ? g_ascii_strtod(rest + 1, NULL) : 1;
    return below > 0 ? above / below : 0;
}

// What comes before the first key frame cannot be decoded, and an edit list marks with D the frames
// that it cuts.
static void add_packet(Clip *clip, GHashTable *facts, const char *flags, bool *lacks_stamps) {
    char *rest = NULL;
    gint64 stamp = g_ascii_strtoll(fact(facts, "pts"), &rest, 10);
    *lacks_stamps |= *rest != '\0';
    gint64 decoding_stamp = g_ascii_strtoll(fact(facts, "dts"), &rest, 10);
    if (!*rest)
        clip->seek_margin = MAX(clip->seek_margin, stamp - decoding_stamp);
    if (strchr(flags, 'K'))
        g_array_append_val(clip->key_stamps, stamp);
    if (clip->key_stamps->len > 0 && !strchr(flags, 'D') &&
        (*lacks_stamps || stamp >= g_array_index(clip->key_stamps, gint64, 0)))
        g_array_append_val(clip->stamps, stamp);
}

static int compare_stamps(const void *a, const void *b) {
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

// Lines are NAME=VALUE, but the rows of the display matrix are NUMBER: VALUES.
static void read_answer(FILE *answer, Clip *clip, GHashTable *facts) {
    bool lacks_stamps = false;
    for (char line[256]; fgets(line, sizeof line, answer);) {
        char *value = strpbrk(g_strchomp(line), g_ascii_isdigit(*line) ? ":" : "=");
        if (!value)
            continue;
        *value++ = '\0';
        if (g_str_equal(line, "flags"))
            add_packet(clip, facts, value, &lacks_stamps);
        else
            g_hash_table_insert(facts, g_ascii_strdown(line, -1), g_strdup(value));
    }
    clip->frame_count = (int)clip->stamps->len;
    g_array_sort(clip->stamps, compare_stamps);
    g_array_sort(clip->key_stamps, compare_stamps);
    if (lacks_stamps) {
        g_array_set_size(clip->stamps, 0);
        g_array_set_size(clip->key_stamps, 0);
    }
}

// The display matrix takes (x, y) to (ax + cy, bx + dy). The nearest quarter turn is used.
static int find_orientation(GHashTable *facts) {
    char *rest = NULL;
    double a = g_ascii_strtod(fact(facts, "00000000"), &rest);
    double b = g_ascii_strtod(rest, NULL);
    double c = g_ascii_strtod(fact(facts, "00000001"), &rest);
    double d = g_ascii_strtod(rest, NULL);
    static const int straight[2][2] = {{1, 4}, {2, 3}};
    static const int turned[2][2] = {{5, 6}, {8, 7}};
    return fabs(b) > fabs(a) ? turned[b < 0][c < 0] : straight[a < 0][d < 0];
}

// Programs disagree on what the curves of video mean on a screen. Taken as sRGB, as in a PNG, the
// plate's values pass through unchanged.
static bool read_tags(GHashTable *facts, ImageTags *tags, GError **error) {
    if (fact_matches(facts, "color_transfer", "^(smpte2084|arib-std-b67|log|smpte428)"))
        return error_set(error, STATUS_BAD_INPUT,
                         "a video in PQ, HLG or a log or cinema curve is not read, and this one is "
                         "tagged %s; convert it to EXR or sRGB",
                         fact(facts, "color_transfer"));
    if (fact_matches(facts, "color_transfer", "^linear"))
        tags->gamma = 1;
    if (fact_matches(facts, "color_transfer", "^bt470bg"))
        tags->gamma = 2.8;
    const Chromaticities *space = primaries_of_video(fact(facts, "color_primaries"));
    tags->has_chromaticities = space;
    if (space)
        tags->chromaticities = *space;
    tags->orientation = find_orientation(facts);
    tags->pixel_aspect = fact_number(facts, "sample_aspect_ratio");
    return true;
}

static bool read_matrix(GHashTable *facts, SampleLayout *samples, GError **error) {
    static const struct {
        const char *names;
        float red, blue;
    } matrices[] = {{"^bt709", 0.2126F, 0.0722F},
                    {"^(bt470bg|smpte170m)", 0.299F, 0.114F},
                    {"^bt2020nc", 0.2627F, 0.0593F},
                    {"^smpte240m", 0.212F, 0.087F},
                    {"^fcc", 0.3F, 0.11F}};
    // As players guess.
    if (fact_matches(facts, "color_space", "^(unknown|reserved|gbr)")) {
        bool is_hd = samples->width >= 1280 || samples->height > 576;
        g_hash_table_insert(facts, g_strdup("color_space"), g_strdup(is_hd ? "bt709" : "bt470bg"));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(matrices); i++) {
        if (fact_matches(facts, "color_space", matrices[i].names)) {
            samples->red_share = matrices[i].red;
            samples->blue_share = matrices[i].blue;
            return true;
        }
    }
    return error_set(error, STATUS_BAD_INPUT,
                     "its colour matrix, %s, is not read; convert it to EXR or sRGB",
                     fact(facts, "color_space"));
}

static int find_depth(GHashTable *facts) {
    if (!fact_matches(facts, "pix_fmt", "[lb]e$"))
        return 8;
    if (fact_matches(facts, "pix_fmt", "(9|10).e$"))
        return 10;
    return fact_matches(facts, "pix_fmt", "12.e$") ? 12 : 16;
}

static bool describe(GHashTable *facts, Clip *clip, GError **error) {
    clip->samples =
        (SampleLayout){.width = (int)fact_number(facts, "width"),
                       .height = (int)fact_number(facts, "height"),
                       .depth = find_depth(facts),
                       .is_rgb = fact_matches(facts, "pix_fmt", "rgb|bgr|gbr|pal"),
                       .is_full_range = fact_matches(facts, "color_range", "^pc") ||
                                        (!fact_matches(facts, "color_range", "^tv") &&
                                         fact_matches(facts, "pix_fmt", "^(yuvj|gray|ya|mono)"))};
    // ffmpeg's own decoders of VP8 and VP9 drop the alpha.
    if (fact_number(facts, "tag:alpha_mode") == 1 && fact_matches(facts, "codec_name", "^vp[89]"))
        clip->decoder = fact_matches(facts, "codec_name", "9") ? "libvpx-vp9" : "libvpx";
    clip->has_alpha = clip->decoder || fact_matches(facts, "pix_fmt", "^(?!gray).*a");
    clip->rates[1] = fact_number(facts, "r_frame_rate");
    double mean = fact_number(facts, "avg_frame_rate");
    clip->rates[0] = mean > 0 ? mean : clip->rates[1];
    // Only MPEG's streams have no index, and seek by the time of decoding.
    if (!fact_matches(facts, "format_name", "^mpeg"))
        clip->seek_margin = 0;
    clip->seconds_a_tick = fact_number(facts, "time_base");
    return image_check_size(clip->samples.width, clip->samples.height, error) &&
           read_tags(facts, &clip->tags, error) &&
           (clip->samples.is_rgb || read_matrix(facts, &clip->samples, error));
}

static bool probe(Clip *clip, GError **error) {
    g_auto(Tool) ffprobe = {0};
    if (!tool_start(&ffprobe, "ffprobe", clip->path, QUESTION, error))
        return false;
    g_autoptr(GHashTable) facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    read_answer(ffprobe.output, clip, facts);
    if (clip->frame_count > 0)
        return describe(facts, clip, error);
    g_autofree char *complaint = tool_complaint(&ffprobe);
    if (!*complaint)
        return error_set(error, STATUS_BAD_INPUT, "it holds no video");
    return error_set(error, STATUS_BAD_INPUT, "it is damaged, or is no video file (ffprobe: %s)",
                     complaint);
}

Clip *clip_open(const char *path, GError **error) {
    g_autoptr(Clip) clip = g_new(Clip, 1);
    *clip = (Clip){.path = g_strdup(path),
                   .stamps = g_array_new(false, false, sizeof(gint64)),
                   .key_stamps = g_array_new(false, false, sizeof(gint64))};
    if (probe(clip, error))
        return g_steal_pointer(&clip);
    g_prefix_error(error, "cannot read %s: ", path);
    return NULL;
}

void clip_free(Clip *clip) {
    g_free(clip->path);
    g_array_unref(clip->stamps);
    g_array_unref(clip->key_stamps);
    g_free(clip);
}
