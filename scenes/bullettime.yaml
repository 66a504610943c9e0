# An explosion in bullet time: it slows, hangs while the camera circles it, and goes on.
duration: 5
shutter: 0
tonemap: aces
bloom: {strength: 0.15, radius: 0.6}
light: {direction: [-0.6, 0.75, 0.1], color: [1.2, 1.15, 1.1], ambient: [0.1, 0.1, 0.12]}

# From the frame's time to the explosion's. The camera keeps the frame's.
time: {keys: {0: 0, 0.3: 0.26, 0.6: 0.45, 0.9: 0.57, 1.3: 0.62, 3: 0.62, 3.2: 0.68, 3.4: 0.82, 5: 2.4}}
camera:
  position:
    keys: {0: [-6, 2.6, 11.5], 0.9: [-4.5, 2.6, 11.5], 1.6: [1.5, 2.6, 11.5], 2.3: [7.5, 2.6, 8.5],
           3: [11.5, 2.7, 3.5], 5: [13, 2.9, -1]}
    path: smooth
  look_at: [0, 2.7, 0]

effects:
  blast: explosion
