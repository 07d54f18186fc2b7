name: Opposed roll
about: Both sides roll 2d6, and the margin says what each loses. A rule set to copy and change.
sides:
  values:
    leadership: {default: 0, from: -3, to: 3}
  formulas:
    might: sum(count * worth of own troops)
  tracks:
    strength: {start: 10, from: 0, to: 10}
    score: {lasts: 1 round}
tables:
  harm:
    -5 or less: 4
    -4 to -1: 2
    0 to 4: 1
    5 or more: 0
round:
  - step: Clash
    each: side
    do:
      - roll: Battle
        dice: 2d6
        add: {leadership: leadership, greater numbers: might > enemy.might}
      - score = total
  - step: Losses
    each: side
    do:
      - let lost = harm(score - enemy.score)
      - strength -= lost
      - say: <name> lost <lost> strength.
endings:
  - {when: strength = 0, fate: routed}
losses: (10 - strength) * 5%
