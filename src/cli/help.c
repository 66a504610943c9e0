#include "cli/help.h"

#include <stdio.h>
#include <string.h>

#include "cli/arguments.h"
#include "cli/print.h"
#include "load/describe/reference.h"

enum { COMMAND_COLUMN = 14, OPTION_COLUMN = 26 };

const char program_summary[] = "render particle and lightning effects to image sequences";
const char exit_status_help[] = "0 done; 1 images differ or frames are missing; 2 bad usage, scene "
                                "or asset; 3 no usable OpenGL; 4 a failed write.";

static void print_entry(const char *term, const char *meaning, int column) {
    int used = printf("  %s", term);
    if (used + 2 > column) {
        putchar('\n');
        used = 0;
    }
    printf("%*s", column - used, "");
    print_wrapped(meaning, column);
}

void help_print_overview(void) {
    printf("fulmen: %s\n\nUsage: fulmen COMMAND [OPTION]...\n\nCommands:\n", program_summary);
    for (const Command *const *command = commands; *command; command++)
        print_entry((*command)->name, (*command)->summary, COMMAND_COLUMN);
    print_entry("--version", "print the version", COMMAND_COLUMN);
    printf("\nTo begin:\n  fulmen new storm\n  fulmen render storm.yaml\n\nExit status:\n  ");
    print_wrapped(exit_status_help, 2);
}

char *help_option_usage(const Option *option) {
    GString *usage = g_string_new(NULL);
    if (option->letter)
        g_string_append_printf(usage, "-%c, ", option->letter);
    g_string_append_printf(usage, "--%s", option->name);
    if (option->value)
        g_string_append_printf(usage, " %s", option->value);
    return g_string_free(usage, false);
}

void help_print_command(const Command *command) {
    g_autoptr(GPtrArray) options = command_options(command);
    printf("Usage: fulmen %s%s%s%s\n\n", command->name, command->operands ? " " : "",
           command->operands ? command->operands : "", options->len ? " [OPTION]..." : "");
    print_wrapped(command->description ? command->description : command->summary, 0);
    if (options->len)
        printf("\nOptions:\n");
    for (guint i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        g_autofree char *usage = help_option_usage(option);
        print_entry(usage, option->help, OPTION_COLUMN);
    }
}

static void print_paragraphs(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        int indent = printf("%.*s", (int)strspn(*line, " "), *line);
        print_wrapped(*line + indent, indent);
    }
}

static bool run_help(const Arguments *arguments, GError **error) {
    const char *topic = arguments_operands(arguments)[0];
    if (!topic) {
        help_print_overview();
        return true;
    }
    const Command *command = command_find(topic, NULL);
    g_autofree char *fields = reference_explain(topic);
    if (command)
        help_print_command(command);
    else if (fields)
        print_paragraphs(fields);
    if (command || fields)
        return true;
    const char *nearest = reference_suggest(topic);
    if (nearest)
        return error_set(error, STATUS_BAD_INPUT, "unknown field '%s' (did you mean '%s'?)", topic,
                         nearest);
    return command_find(topic, error);
}

const Command help_command = {
    .name = "help",
    .operands = "[COMMAND|FIELD]",
    .most_operands = 1,
    .summary = "explain a command or a scene's field",
    .description =
        "Explains a command, or a field of a scene, such as radius or bloom.radius. It also "
        "explains the forms that a value can take: min, max, pick, keys, ease, path, table, sound, "
        "wiggle and over_life.",
    .run = run_help,
};
