# A ring that races over the ground, and the dust that it raises.
duration: 4
shutter: 0
tonemap: aces
bloom: {strength: 0.15, radius: 0.6}
camera: {position: [0, 4, 11], look_at: [0, 0, 0]}
light: {direction: [-0.6, 0.75, 0.1], color: [1.2, 1.15, 1.1], ambient: [0.1, 0.1, 0.12]}

emitters:
  shock:
    burst: 1
    speed: 0
    lifetime: 0.36
    sprite: ring
    facing: world
    angle: [-90, 0, 0]
    size: 11
    size_over_life: {keys: {0: 0.05, 1: 1}, ease: out_quad}
    color: [1.5, 1, 0.6]
    opacity_over_life: {keys: {0: 1, 1: 0}, ease: out_quad}
  dust:
    sprite: smoke
    lit: true
    blend: over
    angle: {min: 0, max: 360}
    spin: {min: -30, max: 30}
    intensity: {min: 0.5, max: 1.3}
    size_over_life: {0: 0.2, 0.03: 0.5, 0.12: 0.75, 1: 1.3}
    burst: 110
    position: [0, 0.2, 0]
    shape: {type: ring, radius: 0.4}
    direction: outward
    speed: {min: 3, max: 15}
    drag: 3.2
    gravity: [0, 0.3, 0]
    lifetime: {min: 2, max: 3.9}
    size: {min: 1, max: 1.8}
    color_over_life: {0: [2, 0.8, 0.2], 0.12: [0.5, 0.2, 0.07], 0.3: [0.13, 0.095, 0.07]}
    opacity_over_life: {0: 0, 0.03: 0.35, 0.4: 0.2, 1: 0}
