#include "image/deflate/prefix_code.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>

// A leaf is its count and then its symbol in one number, so that no two are equal.
enum { SYMBOL_BITS = 16 };

static int compare_leaves(const void *a, const void *b) {
    return *(const uint64_t *)a < *(const uint64_t *)b ? -1 : 1;
}

// Huffman's method, with two queues: the sorted leaves, and the joined nodes in the order that
// they are made. Counts below `least_count` are raised to it. Returns the longest length.
static unsigned find_lengths(const uint64_t *leaves, size_t symbols, uint64_t least_count,
                             Code *codes) {
    uint64_t weights[2 * MOST_SYMBOLS] = {0};
    size_t parents[2 * MOST_SYMBOLS] = {0};
    for (size_t i = 0; i < symbols; i++)
        weights[i] = MAX(leaves[i] >> SYMBOL_BITS, least_count);
    size_t root = 2 * symbols - 2;
    size_t leaf = 0;
    size_t joined = symbols;
    for (size_t node = symbols; node <= root; node++) {
        for (int side = 0; side < 2; side++) {
            bool takes_leaf =
                leaf < symbols && (joined == node || weights[leaf] <= weights[joined]);
            size_t child = takes_leaf ? leaf++ : joined++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    unsigned depths[2 * MOST_SYMBOLS] = {0};
    for (size_t node = root; node-- > 0;)
        depths[node] = depths[parents[node]] + 1;
    for (size_t i = 0; i < symbols; i++)
        codes[(uint16_t)leaves[i]].length = depths[i];
    return depths[0];
}

static void assign_bits(Code *codes, size_t symbols) {
    unsigned next[LONGEST_CODE + 2] = {0};
    for (size_t i = 0; i < symbols; i++)
        next[codes[i].length + 1]++;
    for (size_t length = 1; length <= LONGEST_CODE; length++)
        next[length] = 2 * (next[length] + next[length - 1]);
    for (Code *code = codes; code < codes + symbols; code++) {
        unsigned number = next[code->length]++;
        code->bits = 0;
        for (unsigned bit = 0; bit < code->length; bit++)
            code->bits = code->bits << 1 | (number >> bit & 1);
    }
}

void prefix_code_build(const uint32_t *counts, size_t symbols, unsigned longest, Code *codes) {
    uint64_t leaves[MOST_SYMBOLS];
    uint64_t total = 0;
    for (size_t i = 0; i < symbols; i++) {
        leaves[i] = (uint64_t)counts[i] << SYMBOL_BITS | i;
        total += counts[i];
    }
    qsort(leaves, symbols, sizeof *leaves, compare_leaves);
    // Making the rare symbols more common flattens the tree, and costs the others very little.
    uint64_t least_count = (total >> longest) + 1;
    while (find_lengths(leaves, symbols, least_count, codes) > longest)
        least_count *= 2;
    assign_bits(codes, symbols);
}
