#include "load/describe/forms.h"

#include "load/binding/field.h"

const FormHelp form_helps[] = {
    {NAMES("min", "max"), "speed: {min: 1, max: 3}",
     "A random value between `min` and `max`, drawn once for each particle, flash, arc path or "
     "copy of an effect. "
     "Each component of a vector or a colour is drawn on its own, but a `size` between two plain "
     "numbers keeps its proportions."},
    {NAMES("pick"), "color: {pick: [red, gold, gold]}",
     "One entry of the list, chosen at random for each particle, flash, arc path or copy of an "
     "effect. Repeat an "
     "entry to make it more likely."},
    {NAMES("keys"), "position: {keys: {0: [0, 0, 0], 2: [4, 1, 0]}}",
     "Animates a value. Each key is a time in the scene, in seconds, and the value at that time. "
     "The first value holds before the first key, and the last value after the last. A particle "
     "takes the value that its emitter has when it is born. `ease` and `path` may be written "
     "beside `keys`. A `table`, a `sound` or a `wiggle` may stand wherever keys may."},
    {NAMES("ease"), "rate: {keys: {0: 0, 1: 500}, ease: in_quad}",
     "Beside `keys`, sets the pace from each key to the next. The default, `linear`, is a steady "
     "pace. An `in_` easing starts slowly, an `out_` easing ends slowly, and an `in_out_` easing "
     "does both. `hold` keeps each value until the next key."},
    {NAMES("path"), "follow: {keys: {0: [0, 0], 1: [2, 2], 2: [4, 0]}, path: smooth}",
     "Beside `keys`, sets the route from key to key. The default, `straight`, joins the keys with "
     "straight lines. `smooth` draws a curve through them (a Catmull-Rom spline). In a "
     "looping scene, a curve that ends where it began has no corner at the seam."},
    {NAMES("table", "csv", "track"), "follow: {file: track.csv, columns: [x, y, z]}",
     "In place of `keys`, takes them from the rows of a table, such as a CSV file. A column named "
     "`time` or `frame` times the rows; without one, each row is a frame. With `pixels`, two "
     "columns "
     "are a track in the picture."},
    {NAMES("sound", "audio", "loudness"), "rate: {file: music.wav, min: 0, max: 500}",
     "In place of `keys`, follows the loudness of a sound or a video, from `min` in silence to "
     "`max` "
     "at the file's peak."},
    {NAMES("wiggle", "noise"), "follow: {wiggle: 0.5, about: [0, 1, 0], frequency: 3}",
     "In place of `keys`, strays smoothly and at random about a value. It follows the scene's "
     "`seed`, "
     "and differs from field to field."},
    {NAMES("over_life"), "opacity_over_life: {0: 1, 0.7: 1, 1: 0}",
     "A field named NAME_over_life is a curve that multiplies NAME as a particle ages. Its keys "
     "run from 0, the birth, to 1, the death. To add `ease` or `path`, write it as {keys: {...}}."},
    {0},
};
