// The functions behind Format.encode.
#pragma once

#include "image/format.h"

// The keywords of our PNG text chunks. PNG itself has no way to say that alpha is not straight.
#define PNG_FINGERPRINT_KEYWORD "fulmen"
#define PNG_PREMULTIPLIED_KEYWORD "fulmen:premultiplied"

bool encode_png(const FileContent *content, FILE *stream, GError **error);
bool encode_exr(const FileContent *content, FILE *stream, GError **error);
bool encode_jpeg(const FileContent *content, FILE *stream, GError **error);
bool encode_tga(const FileContent *content, FILE *stream, GError **error);
bool encode_hdr(const FileContent *content, FILE *stream, GError **error);
