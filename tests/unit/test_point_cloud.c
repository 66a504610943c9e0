#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "load/data/cloud_file.h"

#define TEXT(literal) literal, sizeof(literal) - 1
#define XYZ(type) "property " type " x\nproperty " type " y\nproperty " type " z\n"
#define RGB(type) "property " type " red\nproperty " type " green\nproperty " type " blue\n"
#define PLY(format, count) "ply\nformat " format " 1.0\ncomment a scan\nelement vertex " #count "\n"

static const PointCloud *read_cloud(Arena *arena, const char *path, const char *bytes, size_t size,
                                    GError **error) {
    return cloud_file_read(arena, &(AssetFile){path, bytes, .size = size}, error);
}

// The first point is at 10, -2, 3, and is sRGB 255, 128, 0.
static void expect_points(const char *path, const char *bytes, size_t size, int count,
                          bool has_colors) {
    g_autoptr(GPtrArray) arena = arena_new();
    g_autoptr(GError) error = NULL;
    const PointCloud *cloud = read_cloud(arena, path, bytes, size, &error);
    assert_string_equal(error ? error->message : "", "");
    assert_int_equal(cloud->count, count);
    assert_true(glms_vec3_distance(cloud->positions[0], (vec3s){{10, -2, 3}}) < 1e-5F);
    assert_int_equal(cloud->colors != NULL, has_colors);
    if (cloud->colors)
        assert_true(glms_vec3_distance(cloud->colors[0], (vec3s){{1, 0.2158F, 0}}) < 0.003F);
}

static void expect_error(const char *path, const char *bytes, size_t size, const char *words) {
    g_autoptr(GPtrArray) arena = arena_new();
    g_autoptr(GError) error = NULL;
    assert_null(read_cloud(arena, path, bytes, size, &error));
    assert_string_equal(strstr(error->message, words) ? words : error->message, words);
}

static void reads_ascii_ply(G_GNUC_UNUSED void **state) {
    expect_points(
        "a.ply",
        TEXT(PLY("ascii", 2) XYZ("float") "property float nx\n" RGB(
            "uchar") "element face 1\nproperty list uchar int vertex_indices\nend_header\r\n10 -2 "
                     "3 1 255 128 0\r\n0 0 0 1 0 0 0\r\n3 0 1 1\r\n"),
        2, true);
    expect_points("a.PLY",
                  TEXT(PLY("ascii", 2) RGB("float")
                           XYZ("double") "end_header\n0 0 0 nan nan nan\n1 0.5 0 10 -2 3\n"),
                  1, true);
    expect_points(
        "a.ply",
        TEXT(PLY("ascii", 1) XYZ("float") RGB("ushort") "end_header\n10 -2 3 65535 32896 0\n"), 1,
        true);
}

static void reads_binary_ply(G_GNUC_UNUSED void **state) {
    // Its first byte is a line feed.
    expect_points("a.ply",
                  TEXT(PLY("binary_little_endian", 1) XYZ("short")
                           RGB("uchar") "end_header\n\n\0\xfe\xff\3\0\xff\x80\0"),
                  1, true);
    expect_points("a.ply",
                  TEXT(PLY("binary_big_endian", 1)
                           XYZ("float") "end_header\n\x41\x20\0\0\xc0\0\0\0\x40\x40\0\0"),
                  1, false);
    expect_points(
        "a.ply",
        TEXT(PLY("binary_little_endian", 1) XYZ(
            "double") "end_header\n\0\0\0\0\0\0\x24\x40\0\0\0\0\0\0\0\xc0\0\0\0\0\0\0\x08\x40"),
        1, false);
}

static void reads_each_obj_vertex_once(G_GNUC_UNUSED void **state) {
    expect_points("a.obj",
                  TEXT("# scan\nv 10 -2 3 1 0.5 0\nvn 0 1 0\nv 0 0 0\nv 1 1 1\nf 1 2 3\nf 3 2 1\n"),
                  3, true);
    expect_points("a.obj", TEXT("v 10 -2 3 1\n"), 1, false);
}

static void reads_tables(G_GNUC_UNUSED void **state) {
    expect_points("a.csv", TEXT("id,Red,Green,Blue,X,Y,Z\n1,255,128,0,10,-2,3\n2,0,0,0,,,\n"), 1,
                  true);
    expect_points("a.txt", TEXT("//X Y Z R G B\n2\n10 -2 3 255 128 0\n0 0 0 1 1 1\n"), 2, true);
    expect_points("a.csv", TEXT("10,0;-2,0;3,0;1,0;0,5;0,0\n"), 1, true);
    expect_points("normals.xyz", TEXT("10 -2 3 0 -1 0\n"), 1, false);
}

static void names_the_cause(G_GNUC_UNUSED void **state) {
    expect_error("a.ply", TEXT(PLY("binary_big_endian", 2) XYZ("uchar") "end_header\nabcd"),
                 "cut short after 1 of its 2");
    expect_error("a.ply", TEXT(PLY("ascii", 5000001) XYZ("float") "end_header\n"),
                 "limit of 5 million points");
    expect_error("a.ply", TEXT("solid\n"), "not a PLY file");
    expect_error("a.obj", TEXT("v 1 2 3\nv 1,5 2 3\n"), "a.obj:2: '1,5' is not a number");
    expect_error("a.obj", TEXT("o empty\n"), "no points");
    expect_error("a.csv", TEXT("east,north\n1,2\n"), "a.csv:1: points need columns named x and y");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_ascii_ply),
        cmocka_unit_test(reads_binary_ply),
        cmocka_unit_test(reads_each_obj_vertex_once),
        cmocka_unit_test(reads_tables),
        cmocka_unit_test(names_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
