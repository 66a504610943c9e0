# Ink poured into water: it sinks, curls into rings and trails veils.
duration: 6
tonemap: none
bloom: {strength: 0}
camera: {position: [0, 0, 9], look_at: [0, 0, 0], fov: 35}
light: {direction: [-0.6, 0.7, 0.35], color: [0.9, 0.9, 0.9], ambient: [0.4, 0.4, 0.4]}

gas:
  ink:
    position: [0, 0.6, 0]
    size: [6.5, 9, 6.5]
    cells: 224
    start: -1.2
    length: 0.6
    weight: 0.5
    fade: 0
    drag: 0.25
    vorticity: 1.1
    renewal: 0.6
    turbulence: {strength: 8, size: 0.6, speed: 1}
    sources:
      nozzle:
        position: [0, 3.1, 0]
        shape: {type: sphere, radius: 0.2}
        duration: 3.5
        smoke: 1.5
        heat: 0
        velocity: [0, -3.2, 0]
    look: {density: 0.5, color: [0.03, 0.03, 0.35], thin_color: [0.03, 0.3, 0.7], shadow: 1.3, detail: 0.8}
