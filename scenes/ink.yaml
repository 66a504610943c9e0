# Ink poured into water: it sinks, curls into rings and trails veils.
duration: 6
shutter: 0
tonemap: none
bloom: {strength: 0}
camera: {position: [0, 0, 9], look_at: [0, 0, 0], fov: 35}
light: {direction: [-0.6, 0.7, 0.35], color: [1.1, 1.1, 1.1], ambient: [0.45, 0.45, 0.45]}

gas:
  ink:
    position: [0, 0.3, 0]
    size: [6.5, 9, 6.5] # its top and its bottom are out of sight
    cells: 208
    start: -1
    length: 0.6
    weight: 0.45 # it is heavier than water
    fade: 0
    drag: 0.2
    vorticity: 0.55
    renewal: 0.6
    turbulence: {strength: 6, size: 0.7, speed: 1}
    sources:
      nozzle:
        position: [0, 3.15, 0]
        shape: {type: sphere, radius: 0.28}
        duration: 2.4
        smoke: 1.5
        heat: 0
        velocity: [0, -3.3, 0]
        noise: 1
    look:
      density: 0.085
      color: [0.04, 0.02, 0.45]
      thin_color: [0.015, 0.13, 0.7]
      shadow: 2
      veils: 0.9
      detail: 1
      detail_size: 16
      quality: 1.8
