// A line of text in a file's header that holds a fingerprint and a checksum of the whole file.
// It is for the formats that, unlike PNG, have no checksums of their own.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

// The line, with a blank checksum. `fingerprint` may be NULL.
char *stamp_new(const char *fingerprint);

// Fills in the checksum of a file that holds such a line, and writes the file.
void stamp_seal_and_write(GString *file, FILE *stream);

// Returns the fingerprint, or NULL when there is no stamp.
char *stamp_read(const char *file, size_t size, bool *is_whole);
