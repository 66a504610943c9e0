#include "image/exr/unpack.h"

#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfRgbaFile.h>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace {

class MemoryStream : public Imf::IStream {
  public:
    explicit MemoryStream(const ExrUnpacking &work)
        : IStream("in memory"), file(static_cast<const char *>(work.file)), length(work.size) {}

    bool read(char bytes[], int count) override {
        if (count < 0 || place > length || uint64_t(count) > length - place)
            throw std::runtime_error("the file is cut short");
        std::memcpy(bytes, file + place, size_t(count));
        place += uint64_t(count);
        return place < length;
    }

    uint64_t tellg() override {
        return place;
    }

    void seekg(uint64_t to) override {
        place = to;
    }

  private:
    const char *file;
    uint64_t length, place = 0;
};

// The library wants the address that column 0 would have. With no step from one row to the next,
// every row lands in the same place.
template <typename Pixel> Pixel *column_zero(void *first, int left, size_t pixel_bytes) {
    return reinterpret_cast<Pixel *>(uintptr_t(first) - size_t(left) * pixel_bytes);
}

void unpack_channels(const ExrUnpacking &work) {
    const size_t pixel_bytes = 4 * sizeof(float);
    Imf::FrameBuffer buffer;
    for (int i = 0; i < 4; i++)
        if (work.channels[i])
            buffer.insert(work.channels[i],
                          Imf::Slice(Imf::FLOAT,
                                     column_zero<char>(work.row + i, work.left, pixel_bytes),
                                     pixel_bytes, 0));
    MemoryStream stream(work);
    const bool mends_cut_files = false;
    Imf::MultiPartInputFile file(stream, 0, mends_cut_files);
    Imf::InputPart part(file, work.part);
    part.setFrameBuffer(buffer);
    for (int y = 0; y < work.height; y++) {
        part.readPixels(work.top + y);
        work.take_row(y, work.context);
    }
}

void unpack_chroma(const ExrUnpacking &work) {
    if (work.part > 0)
        throw std::runtime_error("luminance and chroma are read only from the first part");
    MemoryStream stream(work);
    Imf::RgbaInputFile file(stream, work.chroma_layer, 0);
    std::vector<Imf::Rgba> pixels(work.width);
    file.setFrameBuffer(column_zero<Imf::Rgba>(pixels.data(), work.left, sizeof(Imf::Rgba)), 1, 0);
    for (int y = 0; y < work.height; y++) {
        file.readPixels(work.top + y);
        float *next = work.row;
        for (const Imf::Rgba &pixel : pixels)
            for (float sample : {pixel.r, pixel.g, pixel.b, pixel.a})
                *next++ = sample;
        work.take_row(y, work.context);
    }
}

} // namespace

bool exr_unpack(ExrUnpacking *work) {
    try {
        (work->chroma_layer ? unpack_chroma : unpack_channels)(*work);
        return true;
    } catch (const std::exception &problem) {
        std::snprintf(work->complaint, sizeof work->complaint, "%s", problem.what());
        return false;
    }
}
