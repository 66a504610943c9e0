#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "image/deflate/prefix_code.h"
#include "image/halves.h"
#include "image/inspect.h"
#include "image/light.h"
#include "image/png/png_filter.h"
#include "image/read.h"
#include "image/spread.h"
#include "image/whole_file.h"

#include <cmocka.h>

static int count_files(void) {
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

static int enter_scratch_folder(void **folder) {
    *folder = g_dir_make_tmp(NULL, NULL);
    return chdir(*folder);
}

static int remove_scratch_folder(void **state) {
    g_autofree char *path = *state;
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder))
        unlink(name);
    return rmdir(path);
}

static void assert_holds(const char *path, const char *expected) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, expected);
}

// Noise in the share of samples given by `density`; the rest are 0.
static Image noise(const Format *format, const FileSettings *settings, int width, int height,
                   double density) {
    Image image = {.width = width, .height = height};
    assert_true(format_describe(format, settings, &image, NULL) && image_allocate(&image, NULL));
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)width);
    for (size_t i = 0; i < (size_t)width * (size_t)height * 4; i++) {
        uint32_t bits = g_rand_double(random) < density ? g_rand_int(random) : 0;
        if (image.type == SAMPLE_U8)
            ((uint8_t *)image.pixels)[i] = (uint8_t)bits;
        else if (image.type == SAMPLE_U16)
            ((uint16_t *)image.pixels)[i] = (uint16_t)bits;
        else if (image.type == SAMPLE_F16)
            ((uint16_t *)image.pixels)[i] = (uint16_t)(bits & 0xbfff);
        else
            ((uint32_t *)image.pixels)[i] = bits & 0xbfffffff; // any float between -2 and 2
    }
    return image;
}

static GBytes *encode(const Format *format, const FileSettings *settings, const Image *image) {
    GBytes *file =
        format_encode(format, &(FileContent){&(FileLayer){.image = image}, 1, settings}, NULL);
    assert_non_null(file);
    return file;
}

static void assert_survives(const Format *format, const FileSettings *settings,
                            const Image *image) {
    g_autoptr(GBytes) file = encode(format, settings, image);
    g_auto(Image) decoded = {0};
    assert_true(image_decode(file, &decoded, NULL));
    assert_true(decoded.width == image->width && decoded.height == image->height &&
                decoded.type == image->type);
    assert_memory_equal(decoded.pixels, image->pixels,
                        image_row_bytes(image) * (size_t)image->height);
}

static void assert_round_trip(const char *name, FileSettings settings, int width, int height,
                              double density) {
    const Format *format = format_named(name, NULL);
    g_auto(Image) image = noise(format, &settings, width, height, density);
    assert_survives(format, &settings, &image);
}

static void png_keeps_every_sample(G_GNUC_UNUSED void **state) {
    const int sizes[][2] = {{1, 1}, {9, 1}, {1, 50}, {301, 299}, {IMAGE_MAX_SIDE, 5}};
    const double densities[] = {0, 0.002, 0.06, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        for (int depth = 8; depth <= 16; depth += 8)
            for (size_t j = 0; j < G_N_ELEMENTS(densities); j++)
                assert_round_trip("png", (FileSettings){.depth = depth}, sizes[i][0], sizes[i][1],
                                  densities[j]);
    assert_round_trip("png", (FileSettings){.depth = 8, .smallest = true}, 61, 47, 0.5);
    assert_round_trip("png", (FileSettings){.depth = 16, .smallest = true}, 61, 47, 1);
}

// Rings and bands repeat along rows and between them, and empty rows make runs of any length.
static Image rings(int width, int height) {
    Image image = {width, height, SAMPLE_U8, ENCODING_DISPLAY, NULL};
    assert_true(image_allocate(&image, NULL));
    for (int y = 0; y < height; y++) {
        uint32_t *row = image_row(&image, y);
        for (int x = 0; x < width; x++) {
            uint32_t ring = (uint32_t)((x % 500) * (x % 500) + y * y) / 900 % 50;
            row[x] = y % 100 < 60 ? ring * 0x01030507U : 0;
        }
    }
    return image;
}

static void png_keeps_smooth_pictures(G_GNUC_UNUSED void **state) {
    const int widths[] = {1, 63, 64, 65, 66, 129, 194, 1000, 8191, 8192};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_auto(Image) image = rings(widths[i], widths[i] > 1000 ? 110 : 700);
        assert_survives(format_named("png", NULL), &(FileSettings){0}, &image);
    }
}

// Fibonacci counts make the deepest tree that there is.
static void huffman_codes_are_short_enough_and_complete(G_GNUC_UNUSED void **state) {
    uint32_t counts[MOST_SYMBOLS] = {1, 1};
    for (size_t i = 2; i < 40; i++)
        counts[i] = counts[i - 1] + counts[i - 2];
    Code codes[MOST_SYMBOLS];
    prefix_code_build(counts, MOST_SYMBOLS, LONGEST_CODE, codes);
    uint8_t owners[1 << LONGEST_CODE] = {0};
    for (const Code *code = codes; code < codes + MOST_SYMBOLS; code++) {
        assert_in_range(code->length, 1, LONGEST_CODE);
        for (size_t bits = code->bits; bits < sizeof owners; bits += (size_t)1 << code->length)
            owners[bits]++;
    }
    for (size_t bits = 0; bits < sizeof owners; bits++)
        assert_int_equal(owners[bits], 1);
    assert_in_range(codes[39].length, 1, 2);
}

static void png_filters_predict_as_specified(G_GNUC_UNUSED void **state) {
    // Grey pixels 10, 40 above 20, 100.
    uint8_t pixels[16];
    const uint8_t greys[] = {10, 40, 20, 100};
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = greys[i / 4];
    Image image = {2, 2, SAMPLE_U8, ENCODING_DISPLAY, pixels};
    const uint8_t second_row[][2] = {{20, 100}, {20, 80}, {10, 60}, {15, 70}, {10, 60}};
    for (PngFilter filter = FILTER_NONE; filter <= FILTER_PAETH; filter++) {
        uint8_t line[9];
        png_filter_rows(&image, filter, 1, 1, line);
        assert_int_equal(line[0], filter);
        assert_int_equal(line[1], second_row[filter][0]);
        assert_int_equal(line[8], second_row[filter][1]);
    }
}

static void png_bytes_do_not_depend_on_earlier_frames(G_GNUC_UNUSED void **state) {
    const Format *png = format_named("png", NULL);
    FileSettings settings = {0};
    g_auto(Image) image = rings(400, 300);
    g_autoptr(GBytes) first = encode(png, &settings, &image);
    assert_round_trip("png", settings, 500, 200, 0.3);
    g_autoptr(GBytes) second = encode(png, &settings, &image);
    assert_true(g_bytes_equal(first, second));
}

// The densities cross the point where ZIP saves nothing and a chunk must be stored raw.
static void exr_keeps_noise_that_barely_packs(G_GNUC_UNUSED void **state) {
    for (int percent = 40; percent <= 100; percent++)
        for (int width = 1; width <= 4; width++)
            assert_round_trip("exr", (FileSettings){.depth = 32, .smallest = width % 2}, width, 19,
                              percent / 100.0);
    assert_round_trip("exr", (FileSettings){.depth = 32}, 300, 40, 1);
}

static void halves_round_to_the_nearest_and_back(G_GNUC_UNUSED void **state) {
    const uint32_t largest = 0x7bff;
    for (uint32_t half = 0; half < largest; half++) {
        float value =
            ldexpf((float)(half % 1024 + (half >= 1024) * 1024), MAX((int)half / 1024, 1) - 25);
        float between = (value + float_of_half(half + 1)) / 2;
        assert_true(float_of_half(half) == value && float_of_half(half | 0x8000) == -value);
        assert_int_equal(half_of_float(-value), half | 0x8000);
        assert_int_equal(half_of_float(between), half + half % 2);
        assert_int_equal(half_of_float(nextafterf(between, 0)), half);
    }
    assert_true(isinf(float_of_half(largest + 1)) && isnan(float_of_half(largest + 2)));
}

static void half_floats_do_not_overflow(G_GNUC_UNUSED void **state) {
    float pixel[] = {1e30F, 65520, 0.25F, 1};
    Image image = {1, 1, SAMPLE_F32, ENCODING_SCENE_LINEAR, pixel};
    g_autoptr(GBytes) file = encode(format_named("exr", NULL), &(FileSettings){0}, &image);
    g_auto(Image) decoded = {0};
    assert_true(image_decode(file, &decoded, NULL));
    const float expected[] = {65504, 65504, 0.25F, 1};
    assert_memory_equal(decoded.pixels, expected, sizeof expected);
}

static void exr_layers_get_names_that_fit_and_differ(G_GNUC_UNUSED void **state) {
    float pixel[] = {1, 2, 3, 1};
    Image image = {1, 1, SAMPLE_F32, ENCODING_SCENE_LINEAR, pixel};
    g_autofree char *long_name = g_strnfill(300, 'n');
    const FileLayer layers[] = {{.image = &image},
                                {&image, .name = "a.b c"},
                                {&image, .name = long_name},
                                {&image, .name = long_name}};
    FileContent content = {layers, G_N_ELEMENTS(layers), &(FileSettings){0}};
    g_autoptr(GBytes) file = format_encode(format_named("exr", NULL), &content, NULL);
    const char *const channels[] = {"a.b c.R", "nnn.R", "nnn_2.R"};
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        assert_non_null(memmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), channels[i],
                               strlen(channels[i])));
    g_auto(Image) decoded = {0};
    assert_true(image_decode(file, &decoded, NULL));
    assert_memory_equal(decoded.pixels, pixel, sizeof pixel);
}

static void light_is_decoded_and_premultiplied_once(G_GNUC_UNUSED void **state) {
    uint8_t pixel[] = {255, 188, 0, 51};
    Image image = {1, 1, SAMPLE_U8, ENCODING_DISPLAY, pixel};
    FileContent content = {&(FileLayer){.image = &image}, 1, &(FileSettings){0}};
    for (int is_premultiplied = 0; is_premultiplied <= 1; is_premultiplied++) {
        image.encoding = is_premultiplied ? ENCODING_PREMULTIPLIED : ENCODING_DISPLAY;
        assert_true(format_write(format_named("png", NULL), &content, "pixel.png", NULL));
        g_auto(Image) light = {0};
        assert_true(image_read_light("pixel.png", &light, NULL));
        g_autoptr(LightDecoder) decoder = light_decoder_new_plain(&light);
        float samples[4];
        light_decoder_read(decoder, 0, samples);
        float weight = is_premultiplied ? 1 : 0.2F;
        assert_float_equal(samples[0], weight, 1e-6F);
        assert_float_equal(samples[1], (0.5029F * weight), 1e-4F);
        assert_float_equal(samples[3], 0.2F, 1e-6F);
    }
}

static void assert_damage_is_seen(const char *name) {
    const Format *format = format_named(name, NULL);
    FileSettings settings = {.fingerprint = "abc123"};
    g_auto(Image) image = noise(format, &settings, 60, 40, 0.5);
    size_t size = 0;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(encode(format, &settings, &image), &size);
    assert_int_equal(inspect_frame(name, "abc123"), FRAME_MISSING);
    assert_true(whole_file_write(name, bytes, size, NULL));
    assert_int_equal(inspect_frame(name, "abc123"), FRAME_CURRENT);
    assert_int_equal(inspect_frame(name, "abc12"), FRAME_STALE);
    for (size_t lost = 1; lost <= size; lost += MAX(1, MIN(lost, (size - lost) / 4))) {
        assert_true(whole_file_write(name, bytes, size - lost, NULL));
        assert_int_equal(inspect_frame(name, "abc123"), FRAME_BROKEN);
    }
    bytes[size / 2] ^= 1;
    assert_true(whole_file_write(name, bytes, size, NULL));
    assert_int_equal(inspect_frame(name, "abc123"), FRAME_BROKEN);
}

static void every_frame_format_shows_damage(G_GNUC_UNUSED void **state) {
    const char *const names[] = {"png", "exr", "jpg", "tga", "hdr"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_damage_is_seen(names[i]);
}

static void a_file_changes_only_when_committed(G_GNUC_UNUSED void **state) {
    assert_true(whole_file_write("frame", "old", 3, NULL));
    g_autoptr(WholeFile) first = whole_file_open("frame", NULL);
    g_autoptr(WholeFile) second = whole_file_open("frame", NULL);
    assert_true(fputs("first", whole_file_stream(first)) >= 0);
    assert_true(fputs("second", whole_file_stream(second)) >= 0);
    assert_int_equal(fflush(NULL), 0);
    assert_holds("frame", "old");
    assert_true(whole_file_commit(second, NULL));
    assert_holds("frame", "second");
    assert_true(whole_file_commit(first, NULL));
    assert_holds("frame", "first");
    whole_file_free(whole_file_open("abandoned", NULL));
    assert_int_equal(count_files(), 1);
}

static void a_failed_write_keeps_the_old_file(G_GNUC_UNUSED void **state) {
    static const char zeros[100000];
    assert_true(whole_file_write("frame", "old", 3, NULL));
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof zeros / 2, before.rlim_max});
    g_autoptr(GError) error = NULL;
    bool written = whole_file_write("frame", zeros, sizeof zeros, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written);
    assert_int_equal(error->code, STATUS_WRITE_FAILED);
    assert_string_equal(error->message, "cannot write frame: File too large");
    assert_holds("frame", "old");
    assert_int_equal(count_files(), 1);
}

static void a_killed_writer_leaves_no_frame(G_GNUC_UNUSED void **state) {
    pid_t child = fork();
    if (child == 0) {
        FILE *stream = whole_file_stream(whole_file_open("frame", NULL));
        if (fputs("half", stream) >= 0 && fflush(stream) == 0)
            (void)raise(SIGKILL);
        _exit(1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status));
    assert_false(g_file_test("frame", G_FILE_TEST_EXISTS));
}

static void pipes_and_links_are_not_replaced(G_GNUC_UNUSED void **state) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    assert_true(whole_file_write("pipe", "data", 4, NULL));
    char received[8] = "";
    assert_int_equal(read(reader, received, sizeof received), 4);
    close(reader);
    assert_true(whole_file_write("frame", "old", 3, NULL));
    assert_int_equal(symlink("frame", "link"), 0);
    assert_true(whole_file_write("link", "new", 3, NULL));
    assert_holds("frame", "new");
}

static void colour_spreads_from_the_nearest_pixel(G_GNUC_UNUSED void **state) {
    uint8_t pixels[8][4] = {[0] = {200, 0, 0, 9}, [7] = {0, 0, 100, 255}};
    spread_color(&(Image){8, 1, SAMPLE_U8, ENCODING_DISPLAY, pixels}, 2);
    const uint8_t expected[8][4] = {{200, 0, 0, 9}, {200},       {200},           {0}, {0},
                                    {0, 0, 100},    {0, 0, 100}, {0, 0, 100, 255}};
    assert_memory_equal(pixels, expected, sizeof expected);
}

#define IN_FOLDER(TEST)                                                                            \
    cmocka_unit_test_setup_teardown(TEST, enter_scratch_folder, remove_scratch_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_keeps_every_sample),
        cmocka_unit_test(png_keeps_smooth_pictures),
        cmocka_unit_test(huffman_codes_are_short_enough_and_complete),
        cmocka_unit_test(png_filters_predict_as_specified),
        cmocka_unit_test(png_bytes_do_not_depend_on_earlier_frames),
        cmocka_unit_test(exr_keeps_noise_that_barely_packs),
        cmocka_unit_test(halves_round_to_the_nearest_and_back),
        cmocka_unit_test(half_floats_do_not_overflow),
        cmocka_unit_test(exr_layers_get_names_that_fit_and_differ),
        cmocka_unit_test(colour_spreads_from_the_nearest_pixel),
        IN_FOLDER(light_is_decoded_and_premultiplied_once),
        IN_FOLDER(every_frame_format_shows_damage),
        IN_FOLDER(a_file_changes_only_when_committed),
        IN_FOLDER(a_failed_write_keeps_the_old_file),
        IN_FOLDER(a_killed_writer_leaves_no_frame),
        IN_FOLDER(pipes_and_links_are_not_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
