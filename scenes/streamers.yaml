# The branching streamers of a Tesla coil, with no coil, in a seamless loop.
duration: 3
loop: true
tonemap: aces
bloom: {strength: 0.8, radius: 0.5}
camera: {position: [0, 0.9, 10], look_at: [0, 0.9, 0]}

lightning:
  streamers:
    type: arc
    from: [0, 0, 0]
    to: [0, 4.2, 0]
    strands: 8
    spread: 115
    reach: {min: 0.6, max: 1.1}
    rate: 5
    taper: 1   # they end in the air
    branches: 7
    branch_length: 0.55
    branch_intensity: 1.5
    width: 0.028
    color: "#a088ff"
    color_end: "#9040ff"
    intensity: {min: 3, max: 12}
