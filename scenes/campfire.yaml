# A campfire: licking flames over a heap of coals, with embers and thin smoke, in a seamless loop.
duration: 4
loop: true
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
    rate: 55
    position: [0, 0.16, 0]
    shape: {type: disc, radius: 0.36}
    gravity: [0, 1.2, 0]
    lifetime: {min: 0.3, max: 0.55}
    size: {min: [0.3, 0.3, 1], max: [0.45, 0.55, 1]}
    intensity: 0.9

effects: # each is a preset too. For a torch or a burning wreck, leave out the coals
  coals: coals
  embers: embers
