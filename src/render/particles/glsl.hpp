// GLSL's types and built-in functions, as far as the particle kernels use them.
// scripts/glsl-to-cpp.sh does the rest. A swizzle can be read, but not assigned to.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "image/halves.h"
#include "render/light/voxels.h"

namespace glsl {

#define INLINE inline __attribute__((always_inline))

using uint = uint32_t;

// In C++ a float that no int can hold is undefined behaviour.
template <class T> INLINE int to_int(T number) {
    if constexpr (std::is_floating_point_v<T>)
        return std::fabs(number) < 0x1p31F ? static_cast<int>(number) : INT32_MIN;
    else
        return static_cast<int>(number);
}

template <class To, class From> INLINE To converted(From number) {
    if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>)
        return static_cast<To>(to_int(number));
    else
        return static_cast<To>(number);
}

template <class T, int N> struct Vector;

template <class Function, int... I>
INLINE auto each_of(Function function, std::integer_sequence<int, I...>) {
    Vector<decltype(function(0)), sizeof...(I)> result;
    ((result[I] = function(I)), ...);
    return result;
}

// The vector of function(0), function(1) and so on, with no loop for the compiler to keep.
template <int N, class Function> INLINE auto each(Function function) {
    return each_of(function, std::make_integer_sequence<int, N>());
}

#define EACH(count, expression)                                                                    \
    each<count>([&]([[maybe_unused]] int i) __attribute__((always_inline)) { return expression; })

template <class T> constexpr int length_of = 1;
template <class T, int N> constexpr int length_of<Vector<T, N>> = N;

template <class T, class First, class... Rest>
INLINE T component(int index, const First &first, const Rest &...rest) {
    if constexpr (sizeof...(rest) > 0)
        if (index >= length_of<First>)
            return component<T>(index - length_of<First>, rest...);
    if constexpr (length_of<First> == 1)
        return converted<T>(first);
    else
        return converted<T>(first[index]);
}

#define OPERATOR(symbol)                                                                           \
    friend INLINE Vector operator symbol(Vector a, Vector b) {                                     \
        return EACH(N, static_cast<T>(a[i] symbol b[i]));                                          \
    }                                                                                              \
    friend INLINE Vector operator symbol(Vector a, T b) {                                          \
        return a symbol Vector(b);                                                                 \
    }                                                                                              \
    friend INLINE Vector operator symbol(T a, Vector b) {                                          \
        return Vector(a) symbol b;                                                                 \
    }                                                                                              \
    template <class Other> INLINE void operator symbol##=(Other other) {                           \
        *this = *this symbol other;                                                                \
    }

template <class T, int N> struct Vector {
    T components[N] = {};

    Vector() = default;
    template <class One> INLINE explicit Vector(const One &one) {
        *this = EACH(N, component<T>(i, one));
    }
    template <class First, class Second, class... Rest>
    INLINE Vector(const First &first, const Second &second, const Rest &...rest) {
        static_assert(length_of<First> + (length_of<Second> + ... + length_of<Rest>) == N);
        *this = EACH(N, component<T>(i, first, second, rest...));
    }

    INLINE T &operator[](int index) {
        return components[index];
    }
    INLINE const T &operator[](int index) const {
        return components[index];
    }
    template <size_t SIZE>
    INLINE const Vector<T, SIZE - 1> swizzle(const char (&names)[SIZE]) const {
        return EACH(SIZE - 1, components[index_of(names[i])]);
    }
    static INLINE int index_of(char name) {
        return name == 'x' || name == 'r'   ? 0
               : name == 'y' || name == 'g' ? 1
               : name == 'z' || name == 'b' ? 2
                                            : 3;
    }

    OPERATOR(+)
    OPERATOR(-)
    OPERATOR(*)
    OPERATOR(/)
    OPERATOR(%)
    OPERATOR(&)
    OPERATOR(>>)
    friend INLINE Vector operator-(Vector a) {
        return EACH(N, -a[i]);
    }
    friend INLINE bool operator!=(Vector a, Vector b) {
        return any(EACH(N, a[i] != b[i]));
    }
    friend INLINE bool operator==(Vector a, Vector b) {
        return !(a != b);
    }
};

using vec2 = Vector<float, 2>;
using vec3 = Vector<float, 3>;
using vec4 = Vector<float, 4>;
using ivec2 = Vector<int, 2>;
using ivec3 = Vector<int, 3>;
using ivec4 = Vector<int, 4>;
using bvec2 = Vector<bool, 2>;
using uvec2 = Vector<uint, 2>;
using uvec3 = Vector<uint, 3>;
using uvec4 = Vector<uint, 4>;

template <class T, int N> INLINE T sum(Vector<T, N> v) {
    T total = v[0] + v[1];
    if constexpr (N > 2)
        total += v[2];
    if constexpr (N > 3)
        total += v[3];
    return total;
}

template <int N> INLINE bool any(Vector<bool, N> v) {
    return sum(Vector<int, N>(v)) > 0;
}

template <int N> INLINE auto greaterThan(Vector<float, N> a, Vector<float, N> b) {
    return EACH(N, a[i] > b[i]);
}

template <class To, class From> INLINE To with_bits(From from) {
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

// Defines a function of numbers, and the same of vectors, for which any later argument may be a
// number.
#define FUNCTION(name, parameters, expression)                                                     \
    INLINE auto name parameters {                                                                  \
        return expression;                                                                         \
    }                                                                                              \
    template <class T, int N, class... Rest> INLINE auto name(Vector<T, N> first, Rest... rest) {  \
        return EACH(N, name(first[i], component<T>(i, rest)...));                                  \
    }

FUNCTION(min, (float a, float b), a < b ? a : b)
FUNCTION(max, (float a, float b), a > b ? a : b)
FUNCTION(clamp, (float x, float least, float most), min(max(x, least), most))
FUNCTION(mix, (float a, float b, float share), a + (b - a) * share)
FUNCTION(abs, (float x), std::fabs(x))
FUNCTION(sqrt, (float x), std::sqrt(x))
FUNCTION(floor, (float x), std::floor(x))
FUNCTION(ceil, (float x), std::ceil(x))
FUNCTION(fract, (float x), x - floor(x))
FUNCTION(mod, (float x, float y), x - y * floor(x / y))
FUNCTION(sign, (float x), static_cast<float>((x > 0) - (x < 0)))
FUNCTION(inversesqrt, (float x), 1 / sqrt(x))
FUNCTION(radians, (float degrees), 0.017453292F * degrees)
FUNCTION(sin, (float x), std::sin(x))
FUNCTION(cos, (float x), std::cos(x))
FUNCTION(atan, (float x), std::atan(x))
FUNCTION(exp, (float x), std::exp(x))
FUNCTION(log, (float x), std::log(x))
FUNCTION(log2, (float x), std::log2(x))
FUNCTION(pow, (float x, float y), std::pow(x, y))
FUNCTION(floatBitsToUint, (float x), with_bits<uint>(x))
FUNCTION(floatBitsToInt, (float x), with_bits<int>(x))
FUNCTION(uintBitsToFloat, (uint x), with_bits<float>(x))
FUNCTION(intBitsToFloat, (int x), with_bits<float>(x))

INLINE int min(int a, int b) {
    return a < b ? a : b;
}

INLINE int max(int a, int b) {
    return a > b ? a : b;
}

template <int N> INLINE Vector<float, N> step(float edge, Vector<float, N> v) {
    return EACH(N, v[i] < edge ? 0.0F : 1.0F);
}

INLINE float smoothstep(float from, float to, float x) {
    float share = clamp((x - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

template <int N> INLINE float dot(Vector<float, N> a, Vector<float, N> b) {
    return sum(a * b);
}

template <int N> INLINE float length(Vector<float, N> v) {
    return sqrt(dot(v, v));
}

template <int N> INLINE float distance(Vector<float, N> a, Vector<float, N> b) {
    return length(a - b);
}

template <int N> INLINE Vector<float, N> normalize(Vector<float, N> v) {
    return v * inversesqrt(dot(v, v));
}

INLINE vec3 cross(vec3 a, vec3 b) {
    return a.swizzle("yzx") * b.swizzle("zxy") - a.swizzle("zxy") * b.swizzle("yzx");
}

INLINE uint packSnorm2x16(vec2 v) {
    uvec2 halves = uvec2(floor(clamp(v, -1, 1) * 32767 + 0.5F)) & 0xffffU;
    return halves[0] | halves[1] << 16;
}

INLINE uint packHalf2x16(vec2 v) {
    return half_of_float(v[0]) | half_of_float(v[1]) << 16;
}

template <int N> struct Matrix {
    using Column = Vector<float, N>;
    Column columns[N];

    Matrix() = default;
    INLINE explicit Matrix(float diagonal) {
        for (int i = 0; i < N; i++)
            columns[i][i] = diagonal;
    }
    template <class... Parts> INLINE Matrix(const Parts &...parts) {
        static_assert(N == 3 && (length_of<Parts> + ...) == N * N);
        columns[0] = EACH(N, component<float>(i, parts...));
        columns[1] = EACH(N, component<float>(N + i, parts...));
        columns[2] = EACH(N, component<float>(2 * N + i, parts...));
    }
    INLINE explicit Matrix(int diagonal) : Matrix(static_cast<float>(diagonal)) {}

    INLINE Column &operator[](int index) {
        return columns[index];
    }
    INLINE const Column &operator[](int index) const {
        return columns[index];
    }
    friend INLINE Column operator*(const Matrix &m, Column v) {
        Column product = m[0] * v[0] + m[1] * v[1] + m[2] * v[2];
        if constexpr (N > 3)
            product += m[3] * v[3];
        return product;
    }
    friend INLINE Matrix operator*(const Matrix &m, float scale) {
        return Matrix(m[0] * scale, m[1] * scale, m[2] * scale);
    }
    INLINE void operator/=(float divisor) {
        *this = *this * (1 / divisor);
    }
};

using mat3 = Matrix<3>;
using mat4 = Matrix<4>;

INLINE mat3 transpose(const mat3 &m) {
    return mat3(EACH(3, m[i][0]), EACH(3, m[i][1]), EACH(3, m[i][2]));
}

INLINE mat3 inverse(const mat3 &m) {
    mat3 rows = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return transpose(rows) * (1 / dot(rows[0], m[0]));
}

template <class T> struct TexelBuffer {
    const void *texels;
    size_t count;
};

using samplerBuffer = TexelBuffer<float>;
using isamplerBuffer = TexelBuffer<int>;
using usamplerBuffer = TexelBuffer<uint>;

// Zero outside the buffer, as in GL.
template <class T> INLINE Vector<T, 4> texelFetch(TexelBuffer<T> buffer, int address) {
    Vector<T, 4> texel;
    if (static_cast<size_t>(address) < buffer.count)
        std::memcpy(texel.components,
                    static_cast<const char *>(buffer.texels) + sizeof texel * address,
                    sizeof texel);
    return texel;
}

INLINE vec4 textureLod(const Voxels *voxels, vec3 place, float /* level */) {
    vec4 texel;
    for (int channel = 0; channel < voxels->channels; channel++)
        texel[channel] = voxels_at(voxels, place.components, channel);
    return texel;
}

} // namespace glsl
