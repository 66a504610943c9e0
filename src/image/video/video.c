#include "image/video/video.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "image/video/video_arguments.h"
#include "image/whole_file.h"

enum { PIPE_BYTES = 1 << 20, LONGEST_MESSAGE = 1000 };

struct Video {
    char *path;
    WholeFile *file;
    GPid ffmpeg; // 0 once it has ended
    int frames;  // ffmpeg's standard input
    int log;     // its standard error: a file in memory, which unlike a pipe never fills
};

// Ctrl-C is for us to handle; ffmpeg would take it for the end of the film.
static void leave_process_group(G_GNUC_UNUSED void *unused) {
    setpgid(0, 0);
}

static bool start_ffmpeg(Video *video, const char *const *arguments, GError **error) {
    int output = fileno(whole_file_stream(video->file));
    int output_in_child = VIDEO_OUTPUT_DESCRIPTOR;
    g_autoptr(GError) cause = NULL;
    if (!g_spawn_async_with_pipes_and_fds(NULL, arguments, NULL,
                                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                              G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_CLOEXEC_PIPES,
                                          leave_process_group, NULL, -1, -1, video->log, &output,
                                          &output_in_child, 1, &video->ffmpeg, &video->frames, NULL,
                                          NULL, &cause))
        return error_set(error, STATUS_WRITE_FAILED,
                         "cannot write %s: video needs the ffmpeg program on PATH (Debian and "
                         "Ubuntu: apt-get install ffmpeg): %s",
                         video->path, cause->message);
    fcntl(video->frames, F_SETPIPE_SZ, PIPE_BYTES);
    return true;
}

Video *video_open(const Format *format, const FileSettings *settings, const Image *frame,
                  const char *path, GError **error) {
    g_autoptr(Video) video = g_new(Video, 1);
    *video = (Video){.path = g_strdup(path),
                     .file = whole_file_open(path, error),
                     .frames = -1,
                     .log = memfd_create("ffmpeg log", MFD_CLOEXEC)};
    g_auto(GStrv) arguments = video_arguments(format, settings, frame);
    if (!video->file || !start_ffmpeg(video, (const char *const *)arguments, error))
        return NULL;
    return g_steal_pointer(&video);
}

// Ends the input and returns the wait status.
static int wait_for_ffmpeg(Video *video) {
    close(video->frames);
    video->frames = -1;
    int status = -1;
    while (waitpid(video->ffmpeg, &status, 0) < 0 && errno == EINTR)
        continue;
    video->ffmpeg = 0;
    return status;
}

static char *read_log(const Video *video) {
    char *log = g_malloc0(LONGEST_MESSAGE + 1);
    return pread(video->log, log, LONGEST_MESSAGE, 0) > 0 ? g_strstrip(log) : log;
}

static bool fail(const Video *video, int status, GError **error) {
    g_autofree char *log = read_log(video);
    g_autoptr(GError) ending = NULL;
    g_spawn_check_wait_status(status, &ending);
    const char *otherwise = ending ? ending->message : "it ended before the last frame";
    return error_set(error, STATUS_WRITE_FAILED, "cannot write %s: ffmpeg failed: %s", video->path,
                     *log ? log : otherwise);
}

bool video_add(Video *video, const Image *frame, GError **error) {
    const uint8_t *next = frame->pixels;
    const uint8_t *end = image_row(frame, frame->height);
    while (next < end) {
        ssize_t written = write(video->frames, next, (size_t)(end - next));
        if (written < 0 && errno != EINTR)
            return fail(video, video->ffmpeg ? wait_for_ffmpeg(video) : 0, error);
        next += MAX(written, 0);
    }
    return true;
}

bool video_finish(Video *video, GError **error) {
    int status = wait_for_ffmpeg(video);
    // ffmpeg can report a failed write and still exit with 0.
    g_autofree char *log = read_log(video);
    bool has_complained = strstr(log, "Error") != NULL;
    if (status != 0 || has_complained)
        return fail(video, status, error);
    return whole_file_commit(video->file, error);
}

void video_free(Video *video) {
    if (video->ffmpeg) {
        kill(video->ffmpeg, SIGKILL);
        wait_for_ffmpeg(video);
    }
    close(video->log);
    g_clear_pointer(&video->file, whole_file_free);
    g_free(video->path);
    g_free(video);
}
