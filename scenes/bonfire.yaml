# A bonfire of real gas: tall tongues of flame under thin smoke, with embers.
duration: 4
shutter: 0.15
tonemap: aces # takes bright orange to yellow, as film does
bloom: {strength: 0.1, radius: 0.6}
camera: {position: [0, 1.3, 6], look_at: [0, 1.6, 0], fov: 38}

gas:
  fire:
    position: [0, 2.3, 0]
    size: [3.2, 4.6, 3.2]
    cells: 128
    floor: true
    start: -1.3 # it is burning in the first frame
    renewal: 0.17
    length: 0.8
    buoyancy: 9
    burn: 5
    soot: 0.1
    expansion: 0.3
    cooling: 3.5
    fade: 1
    vorticity: 1.3
    turbulence: {strength: 12, size: 0.35, speed: 4}
    sources:
      wood: {position: [0, 0.08, 0], shape: {type: disc, radius: 0.7}, fuel: 0.8, noise: 1}
      heart: {position: [0, 0.3, 0], shape: {type: sphere, radius: 0.3}, fuel: 1.1, noise: 1}
    look:
      density: 0.6
      color: [0.12, 0.115, 0.11]
      intensity: 1.5
      temperature: 2100
      crust: 0
      veils: 0.7
      quality: 1.3

effects: # each is a preset too
  coals: {preset: coals, scale: 1.6}
  embers: {preset: embers, scale: 2}
