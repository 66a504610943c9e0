# A title stands solid, then burns from left to right and blows away as embers and ash.
duration: 4.3
tonemap: aces
bloom: {strength: 0.22, radius: 0.6}

paths:
  title: {text: EMBERS, height: 1.4, letter_spacing: 0.06, position: [0, -0.5, 0]}

particles:
  burning: # emitters with the same shape and sweep share one ragged edge
    shape: {type: path, along: title, fill: true}
    start: 0.25
    sweep: {direction: [1, 0.25, 0], duration: 2.9, ragged: 0.2, size: 0.7, scatter: 0.003}
    drag: 1.2
    gravity: [-2.2, 4, 0]
    turbulence: {strength: 0.55, size: 1.4, octaves: 3}

emitters:
  letters: # they stand until the edge comes, and glow as they crumble
    kind: burning
    start: 0
    burst: 200000
    sweep: {hold: {duration: 0.25, color: [0.55, 0.55, 0.6]}}
    speed: {min: 0, max: 0.12}
    lifetime: {pick: [0.05, 0.07, 0.1, 0.12, 0.15, 0.2, 0.3, 0.6, 1.3]}
    size: {min: 0.006, max: 0.016}
    temperature: 2300
    temperature_over_life: {0: 1, 0.3: 0.7, 1: 0.5}
    intensity: 12
    intensity_over_life: {keys: {0: 1, 1: 0}, ease: out_cubic}
  embers:
    kind: burning
    burst: 2500
    speed: {min: 0.1, max: 1.2}
    lifetime: {min: 0.5, max: 1.45}
    size: {min: 0.008, max: 0.035}
    temperature: {min: 1600, max: 2400}
    temperature_over_life: {0: 1, 1: 0.65}
    intensity: {min: 4, max: 22}
    intensity_over_life: {0: 1, 0.6: 0.4, 1: 0}
    twinkle: {amount: 0.6, rate: {min: 3, max: 9}}
  ash:
    kind: burning
    burst: 1500
    speed: {min: 0.1, max: 0.7}
    gravity: [-2.4, 1.4, 0]
    lifetime: {min: 0.7, max: 1.45}
    mesh: plane
    size: {min: [0.01, 0.02, 1], max: [0.04, 0.06, 1]}
    angle: {min: [0, 0, 0], max: [360, 360, 360]}
    spin: {min: [-400, -400, -200], max: [400, 400, 200]}
    blend: over
    color_over_life: {0: [3, 0.8, 0.1], 0.25: [0.12, 0.07, 0.05], 1: [0.07, 0.07, 0.07]}
    opacity_over_life: {0.6: 1, 1: 0}
  smoke:
    kind: burning
    burst: 160
    speed: 0.2
    lifetime: 1.4
    sprite: smoke
    angle: {min: 0, max: 360}
    size: {min: 0.6, max: 1.2}
    size_over_life: {0: 0.3, 1: 1.4}
    blend: over
    order: -1
    color_over_life: {0: [1, 0.25, 0.04], 0.4: [0.1, 0.06, 0.05], 1: [0.05, 0.05, 0.05]}
    opacity_over_life: {0: 0, 0.2: 0.13, 1: 0}
