#include "compare/layers.h"

#include "image/read.h"

// Reading any layer unpacks them all, so as many are read at once as fit in this much memory.
enum { BATCH_BYTES = 256 << 20 };

static void complain(GString *text, const char *name, const char *problem) {
    g_string_append_printf(text, "%sthe layer '%s' %s", text->len ? "; " : "", name, problem);
}

static GArray *new_images(int count) {
    GArray *images = g_array_new(false, true, sizeof(Image));
    g_array_set_clear_func(images, (GDestroyNotify)image_clear);
    return g_array_set_size(images, (guint)count);
}

static bool judge_batch(GBytes *const files[2], const char *const *names, int count,
                        const Tolerance *tolerance, GString *text, GError **error) {
    g_autoptr(GArray) expected_layers = new_images(count);
    g_autoptr(GArray) actual_layers = new_images(count);
    Image *expected = &g_array_index(expected_layers, Image, 0);
    Image *actual = &g_array_index(actual_layers, Image, 0);
    if (!image_decode_layers(files[0], names, count, expected, error) ||
        !image_decode_layers(files[1], names, count, actual, error))
        return false;
    for (int i = 0; i < count; i++) {
        if (expected[i].width != actual[i].width || expected[i].height != actual[i].height) {
            complain(text, names[i], "has another size");
            continue;
        }
        Difference difference = difference_measure(&expected[i], &actual[i], tolerance->pixel);
        g_autofree char *complaint = difference_complaint(&difference, tolerance);
        if (complaint) {
            complain(text, names[i], "differs: ");
            g_string_append(text, complaint);
        }
    }
    return true;
}

char *layers_complaint(GBytes *expected, GBytes *actual, const Image *picture,
                       const Tolerance *tolerance, GError **error) {
    g_auto(GStrv) expected_names = image_layer_names(expected);
    g_auto(GStrv) actual_names = image_layer_names(actual);
    if (!expected_names || !actual_names || g_bytes_equal(expected, actual))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    for (char **name = expected_names; *name; name++) {
        if (g_strv_contains((const char **)actual_names, *name))
            g_ptr_array_add(shared, *name);
        else
            complain(text, *name, "is missing");
    }
    for (char **name = actual_names; *name; name++)
        if (!g_strv_contains((const char **)expected_names, *name))
            complain(text, *name, "is new");
    guint batch =
        (guint)MAX(BATCH_BYTES / (2 * image_pixel_count(picture) * image_pixel_bytes(picture)), 1);
    for (guint first = 0; first < shared->len; first += batch)
        if (!judge_batch((GBytes *[]){expected, actual}, (const char **)shared->pdata + first,
                         (int)MIN(batch, shared->len - first), tolerance, text, error))
            return NULL;
    return text->len ? g_strdup(text->str) : NULL;
}
