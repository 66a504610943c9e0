// Tells one build's frames from another's.
#pragma once

// SHA-256, in hex, of all that the program is built from. The Makefile writes it.
extern const char source_hash[];
