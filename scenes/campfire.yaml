# A campfire: licking flames over a heap of coals, with embers and thin smoke, in a seamless loop.
duration: 4
loop: true
shutter: 0
tonemap: aces # takes bright orange to yellow, as film does
bloom: {strength: 0.2, radius: 0.6}
camera: {position: [0, 0.75, 2.9], look_at: [0, 0.78, 0]}

particles:
  flame:
    sprite: flame
    spread: 12
    speed: 0.25
    gravity: [0, 2.6, 0] # hot gas speeds up as it rises
    turbulence: {strength: 0.16, size: 0.5, speed: 1.5, octaves: 1}
    angle: {min: -14, max: 14}
    temperature: {min: 1900, max: 2300}
    temperature_over_life: {0: 1.05, 0.6: 1, 1: 0.8}
    opacity_over_life: {0: 0, 0.25: 1, 0.75: 0.8, 1: 0}
  heap: # stands still for the whole loop
    position: [0, 0.16, 0]
    shape: {type: cone, radius: 0.5, height: -0.17, surface: true}
    speed: 0
    lifetime: 4
    sprite: smoke
    blend: over
    angle: {min: 0, max: 360}

emitters:
  flames:
    kind: flame
    rate: 21
    position: [0, 0.37, 0]
    shape: {type: disc, radius: 0.17}
    lifetime: {min: 0.45, max: 0.8}
    size: {min: [0.7, 0.8, 1], max: [1, 1.3, 1]}
    size_over_life: {0: [1, 0.7, 1], 0.5: [1, 1, 1], 1: [0.7, 1, 1]}
    intensity: {min: 0.6, max: 1.4}
  licks: # small flames that cling to the fuel
    kind: flame
    rate: 45
    position: [0, 0.15, 0]
    shape: {type: disc, radius: 0.33}
    gravity: [0, 1.2, 0]
    order: 1
    lifetime: {min: 0.3, max: 0.55}
    size: {min: [0.3, 0.3, 1], max: [0.45, 0.55, 1]}
    intensity: 0.9
  bed: # glows through the cracks between the coals
    kind: heap
    burst: 500
    shape: {type: cone, radius: 0.44, height: -0.15, surface: true}
    order: -1
    size: {min: 0.04, max: 0.1}
    color: {pick: [[0.3, 0.02, 0.002], [1, 0.12, 0.006], [2, 0.35, 0.02]]}
    twinkle: {amount: 0.5, rate: {pick: [0.5, 0.75, 1.25]}}
  coals:
    kind: heap
    burst: 620
    size: {min: [0.04, 0.025, 1], max: [0.13, 0.06, 1]}
    angle: {min: -35, max: 35}
    color: {pick: [[0.012, 0.008, 0.007], [0.03, 0.018, 0.014], [0.06, 0.025, 0.012]]}
  embers:
    rate: 50
    position: [0, 0.2, 0]
    shape: {type: disc, radius: 0.3}
    spread: 22
    speed: {min: 0.7, max: 1.8}
    turbulence: {strength: 0.16, size: 0.45}
    lifetime: {min: 0.6, max: 1.8}
    size: {min: 0.002, max: 0.007}
    temperature: 2000
    intensity_over_life: {0: 9, 0.6: 4, 1: 0}
    twinkle: 0.5
    trail: {length: 0.035, segments: 4}
  smoke: # lit by the fire at first
    rate: 7
    position: [0, 0.8, -0.2]
    spread: 15
    speed: {min: 0.5, max: 0.8}
    gravity: [0.12, 0, 0]
    lifetime: 2.2
    sprite: smoke
    blend: over
    order: -2
    size: {min: 0.8, max: 1.2}
    size_over_life: {0: 0.5, 1: 1.1}
    angle: {min: 0, max: 360}
    spin: {min: -40, max: 40}
    color_over_life: {0: [0.5, 0.2, 0.07], 0.5: [0.2, 0.17, 0.15]}
    opacity_over_life: {0: 0, 0.3: 0.1, 1: 0}
