#include "image/video/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, LONGEST_COMPLAINT = 300 };

// None of these formats can lead to another file or to a server, as a playlist would.
static const char LOCAL_INPUT[] = "-v error -protocol_whitelist file "
                                  "-format_whitelist mov,matroska,avi,mxf,mpegts,mpeg,asf,"
                                  "wav,w64,aiff,caf,au,flac,wv,mp3,ogg,aac,ac3 -i";

static GStrv list_arguments(const char *before, const char *path, const char *after) {
    g_autofree char *start = g_strjoin(" ", before, LOCAL_INPUT, NULL);
    g_auto(GStrv) first = g_strsplit(start, " ", -1);
    g_autofree char *input = g_strconcat("file:", path, NULL);
    g_auto(GStrv) last = g_strsplit(after, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)first);
    g_strv_builder_add(builder, input);
    g_strv_builder_addv(builder, (const char **)last);
    return g_strv_builder_end(builder);
}

// Ctrl-C is for us to handle; a decoder that it ended would look like a damaged file.
static void ignore_terminal(G_GNUC_UNUSED void *unused) {
    setpgid(0, 0);
}

bool tool_start(Tool *tool, const char *before, const char *path, const char *after,
                GError **error) {
    int notes[2];
    if (!g_unix_open_pipe(notes, FD_CLOEXEC, NULL))
        return error_set(error, STATUS_BAD_INPUT, "too many files are open");
    g_auto(GStrv) arguments = list_arguments(before, path, after);
    *tool = (Tool){.notes = fdopen(notes[0], "r"), .log = memfd_create("log", MFD_CLOEXEC)};
    int output = -1;
    g_autoptr(GError) cause = NULL;
    g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)arguments, NULL,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, ignore_terminal,
        NULL, -1, -1, tool->log, &notes[1], &(int){TOOL_NOTES_DESCRIPTOR}, 1, &tool->process, NULL,
        &output, NULL, &cause);
    close(notes[1]);
    if (cause) {
        tool_stop(tool);
        return error_set(error, STATUS_BAD_INPUT,
                         "it needs the ffmpeg and ffprobe programs on PATH (Debian and Ubuntu: "
                         "apt-get install ffmpeg): %s",
                         cause->message);
    }
    fcntl(output, F_SETPIPE_SZ, PIPE_BYTES);
    tool->output = fdopen(output, "r");
    return true;
}

char *tool_complaint(const Tool *tool) {
    char *text = g_malloc0(LONGEST_COMPLAINT + 1);
    if (pread(tool->log, text, LONGEST_COMPLAINT, 0) > 0)
        text[strcspn(text, "\n")] = '\0';
    return text;
}

bool tool_wait(Tool *tool) {
    int status = -1;
    while (waitpid(tool->process, &status, 0) < 0 && errno == EINTR)
        continue;
    tool->process = 0;
    return status == 0;
}

void tool_stop(Tool *tool) {
    if (tool->process) {
        kill(tool->process, SIGKILL);
        tool_wait(tool);
    }
    if (tool->output)
        (void)fclose(tool->output);
    if (tool->notes) {
        (void)fclose(tool->notes);
        close(tool->log);
    }
    *tool = (Tool){0};
}
