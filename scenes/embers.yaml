# Embers and thin smoke, to rise from a fire.
duration: 4
tonemap: aces
bloom: {strength: 0.2, radius: 0.6}
camera: {position: [0, 1.1, 2.9], look_at: [0, 1.1, 0]}

emitters:
  embers:
    rate: 50
    position: [0, 0.2, 0]
    shape: {type: disc, radius: 0.3}
    spread: 22
    speed: {min: 0.7, max: 1.8}
    turbulence: {strength: 0.16, size: 0.45}
    lifetime: {min: 0.6, max: 1.8}
    size: {min: 0.004, max: 0.012}
    temperature: 2000
    intensity_over_life: {0: 14, 0.6: 6, 1: 0}
    twinkle: 0.5
  smoke: # lit by the fire at first
    rate: 7
    position: [0, 0.8, -0.2]
    spread: 15
    speed: {min: 0.5, max: 0.8}
    gravity: [0.12, 0, 0]
    lifetime: 2.2
    sprite: smoke
    blend: over
    size: {min: 0.8, max: 1.2}
    size_over_life: {0: 0.5, 1: 1.1}
    angle: {min: 0, max: 360}
    spin: {min: -40, max: 40}
    color_over_life: {0: [0.5, 0.2, 0.07], 0.5: [0.2, 0.17, 0.15]}
    opacity_over_life: {0: 0, 0.3: 0.1, 1: 0}
