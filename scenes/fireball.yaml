# A ground blast of real gas: its cap rolls up on a stem, and its fire shows through the soot.
duration: 6
seed: 4
shutter: 0.12
tonemap: aces # takes bright orange to yellow, as film does
bloom: {strength: 0.06, radius: 0.6}
camera: {position: [0, 2.5, 29.5], look_at: [0, 8.9, 0], fov: 38}
light: {direction: [-0.75, 0.55, 0.3], color: [3.3, 3.05, 2.7], ambient: [0.75, 0.85, 1.05]}

emitters:
  jets: # each drags a finger of fire out of the first flash
    burst: 60
    start: -0.03
    position: [0, 0.2, 0]
    spread: 72
    speed: {min: 28, max: 80}
    drag: 18
    lifetime: 0.12
    size: 0
  surge: # drives dust along the ground
    burst: 400
    start: -0.03
    position: [0, 0.1, 0]
    shape: {type: ring, radius: 1}
    direction: outward
    spread: 12
    speed: {min: 4, max: 25}
    drag: 5
    floor: {bounce: 0}
    lifetime: {min: 0.2, max: 1.1}
    size: 0
  sparks:
    burst: 350
    start: -0.04
    position: [0, 0.6, 0]
    spread: 75
    speed: {min: 6, max: 42}
    drag: 2
    gravity: [0, -6, 0]
    floor: {}
    lifetime: {min: 0.5, max: 2.4}
    size: {min: 0.006, max: 0.028}
    temperature: 2100
    temperature_over_life: {0: 1, 1: 0.55}
    intensity_over_life: {0: 9, 1: 0.5}
    blend: over # so that they stay orange against a bright sky
    opacity_over_life: {0.6: 1, 1: 0}
    trail: {length: 0.02, segments: 2}
  clods:
    burst: 90
    position: [0, 0.4, 0]
    spread: 70
    speed: {min: 12, max: 30}
    drag: 1.1
    gravity: [0, -9, 0]
    floor: {bounce: 0.2, friction: 0.7}
    lifetime: {min: 2.5, max: 4}
    mesh: cube
    blend: opaque
    lit: true
    color: [0.03, 0.025, 0.02]
    size: {min: [0.015, 0.02, 0.02], max: [0.05, 0.07, 0.11]}
    size_over_life: {0.85: 1, 1: 0}
    spin: {min: [-600, -600, -600], max: [600, 600, 600]}

gas:
  fireball:
    position: [0, 10.5, 0]
    size: [17, 21, 17]
    cells: 208
    start: -0.03
    floor: true
    length: 2.5
    buoyancy: 6
    weight: 0.35
    burn: 3.5
    soot: 1
    expansion: 0.3
    cooling: 0.9
    fade: 0.22
    drag: 0.6
    renewal: {keys: {0.3: 0.083, 1: 0.17, 3: 0.5}} # the blast would smear older detail
    vorticity: 0.55
    turbulence: {strength: {keys: {0: 120, 0.25: 110, 0.4: 9, 1.5: 5}}, size: 0.7, speed: 8} # sets the billows
    sources:
      charge:
        position: [0, 1.7, 0]
        shape: {type: sphere, radius: 1.1}
        duration: 0.14
        fuel: 2.7
        smoke: 0.5
        heat: 1.3
        expansion: 66
        noise: 1
      jets:
        emitter: jets
        radius: {keys: {-0.03: 0.25, 0.05: 0.08}}
        fuel: 0.75
        smoke: 0.4
        heat: 1.3
        inherit_velocity: 0.06
        noise: 0.4
      surge: {emitter: surge, smoke: 0.035, heat: 0.12, inherit_velocity: 0.45, noise: 1}
      updraught: # starts the ring that the cap rolls round
        position: [0, 2.4, 0]
        shape: {type: sphere, radius: 2.7}
        start: 0.1
        duration: 0.04
        smoke: 0
        heat: 0
        velocity: [0, 6.5, 0]
        noise: 0.8
      crater:
        position: [0, 0.1, 0]
        shape: {type: disc, radius: 0.8}
        start: 0.3 # or the blast would spread its soot along the ground
        duration: 3.2
        fuel: {keys: {0.3: 0.8, 2.4: 0}}
        smoke: {keys: {1: 1.5, 3.5: 0}}
    look:
      density: {keys: {0.04: 10, 0.3: 15, 1: 12, 2: 5.5, 3.8: 1.5, 4.6: 0.5, 5.2: 0.12, 5.9: 0}}
      color: {keys: {1: [0.032, 0.028, 0.025], 4: [0.07, 0.065, 0.06]}}
      # Dust is thin, and soot is thick.
      thin_color: {keys: {0.6: [0.36, 0.22, 0.09], 2: [0.22, 0.165, 0.1], 4.5: [0.07, 0.065, 0.06]}}
      glow: 1.3
      flash: 3
      intensity: {keys: {0.04: 22, 0.15: 4.2, 0.4: 2.8, 1.2: 5, 2: 13}}
      flame: 0.5
      temperature: 1900
      crust: {keys: {0.04: 0, 0.25: 0.5, 1.2: 0.4}}
      detail: 1.3
      detail_size: 4.5
      quality: 1.75
