# A title is written by lightning, stands in the storm, and crumbles to embers from left to right.
duration: 6.2
tonemap: aces
bloom: {strength: 0.3, radius: 0.6}
camera: {position: {keys: {0: [-1.2, 0.4, 11], 6.2: [0.6, -0.2, 9.4]}}}
light: {color: black, ambient: black}
paths:
  title: {text: THUNDER, capital_height: 1.42, width: 11.5, letter_spacing: 0.04}
lightning:
  writing: {type: arc, along: title, progress: {keys: {0.1: 0, 1.7: 1}}, order: 1, intensity: 16,
            erase: {keys: {2.82: 0, 4.72: 1}}, erase_direction: [1, 0, 0]}
particles:
  ember: {shape: {type: path, along: title, fill: true}, drag: 1, gravity: [-2, 3.6, 0],
          turbulence: {strength: 0.6, size: 1.4, octaves: 3}, temperature: 2200,
          temperature_over_life: {0: 1, 0.3: 0.75, 1: 0.55},
          sweep: {direction: [1, 0, 0], duration: 2, ragged: 0.12, size: 0.6, scatter: 0.003}}
emitters:
  sparks: {parent: writing, trigger: impact, burst: 35, spread: 180, speed: {min: 1, max: 7},
           gravity: [0, -9, 0], drag: 1.5, lifetime: {min: 0.2, max: 0.7}, size: 0.015,
           color_over_life: {0: "#c8dcff", 0.5: "#ffb060"}, intensity_over_life: {0: 25, 1: 0}}
  letters: {kind: ember, start: 1.7, burst: 200000, speed: {min: 0, max: 0.2},
            sweep: {hold: {duration: 1.1, color: [0.012, 0.02, 0.055]}},
            lifetime: {pick: [0.04, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2, 0.4, 1.3]},
            size: {min: 0.005, max: 0.014}, intensity: 12,
            intensity_over_life: {keys: {0: 1, 1: 0}, ease: out_cubic}}
  embers: {kind: ember, start: 2.8, burst: 2200, speed: {min: 0.1, max: 2.2}, twinkle: 0.6,
           lifetime: {min: 0.6, max: 1.4}, size: {min: 0.008, max: 0.03},
           intensity: {min: 4, max: 22}, intensity_over_life: {0: 1, 0.6: 0.4, 1: 0}}
  clap: {start: 1.68, burst: 1, speed: 0, lifetime: 0.7, color: "#8fb0ff", order: 1, flare: {streak: 2},
         size: 0.2, intensity_over_life: {keys: {0: 40, 1: 0}, ease: out_expo}}
  haze: {burst: 26, position: [0, 0, -2], shape: {type: box, size: [12, 2.5, 1]}, speed: 0.15,
         lifetime: 6.2, sprite: smoke, size: {min: 3, max: 5}, angle: {min: 0, max: 360},
         lit: true, color: "#7088c0", opacity_over_life: {0: 0.05, 0.6: 0.05, 0.8: 0}}
