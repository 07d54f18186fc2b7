name: Forces and strategies
about: Each commander picks a strategy in secret, and a contest of Strategy says what both lose.
credit: After GURPS Mass Combat, from memory and in part, to try the format.
rounds: 20

sides:
  values:
    skill: {default: 12 + roster.int, title: Strategy}
    defenseBonus: {default: 0, from: 0, to: 8}
  formulas:
    strength: sum(count * ts of own troops)
    horse: sum(count * ts of own troops where class = cavalry)
    bows: sum(count * ts of own troops where class = fire)
    retreats: plan in (fightingRetreat, fullRetreat)
  tracks:
    casualties: {from: 0, to: 100}
    position: {from: 0}
    plan: {of: [attack, allOutAttack, defense, allOutDefense, fightingRetreat, fullRetreat]}
    heroism: {lasts: 1 round, modifies: Strategy}
    score: {lasts: 1 round}
    taken: {lasts: 1 round}
  show: [casualties, position]
  standing: {left: 20 - floor(casualties / 5), of: 20, called: twentieths}

troops:
  values:
    ts: {type: number, default: worth, title: TS}
    class: {of: [none, cavalry, fire], default: classOf(roster.kind)}

heroes:
  values:
    fighting: 12 + roster.attack / 2
  tracks:
    risk: {from: -3, to: 3}
    injury: {from: 0, to: 12}
  show: [injury, risk]

tables:
  classOf: {cavalry: cavalry, fast: cavalry, archer: fire, else: none}
  odds:
    by: Ratio
    0 or more: 0
    1.5 or more: 2
    2 or more: 4
    3 or more: 6
    5 or more: 8
    7 or more: 10
    10 or more: 12
  superiority: {0+: 0, 2+: 1, 3+: 2, 5+: 3}
  planBonus: {allOutAttack: 2, defense: 1, allOutDefense: 2, fightingRetreat: 3, fullRetreat: 8, else: 0}
  result:
    by: Margin
    columns:    [loser, winner, ground]
    0:          [10, 10, 0]
    1 to 3:     [15, 10, 1]
    4 to 6:     [20, 10, 2]
    7 to 9:     [25, 5, 2]
    10 to 14:   [30, 5, 3]
    15 to 19:   [35, 0, 3]
    20 or more: [40, 0, 4]

rolls:
  skillRoll:
    dice: 3d6
    degrees:
      critical success: natural <= 4
      success: margin >= 0 and natural < 17
      failure: natural < 18 and margin > -10
      critical failure: else

round:
  - step: Heroism
    each: hero
    do:
      - {ask: "How much risk?", from: -3, to: 3, default: risk}
      - risk = answer
      - roll: Heroism
        like: skillRoll
        under: fighting + risk
        results:
          critical success: [heroism += 2, {say: <name> turned the fight., as: deed}]
          success: heroism += margin >= 5
          critical failure: heroism -= 1
  - step: Plans
    each: side
    do:
      - pick: plan
        secret: yes
        default: if casualties >= 50 then fightingRetreat else if defenseBonus > 0 then defense else attack
  - step: Contest
    do:
      - each: side
        do:
          - roll: Strategy
            dice: 3d6
            under:
              skill: skill
              odds: odds(strength / enemy.strength)
              cavalry: superiority(horse / max(1, enemy.horse))
              fire: superiority(bows / max(1, enemy.bows))
              plan: planBonus(plan)
              walls: defenseBonus * (plan in (defense, allOutDefense))
              position: position
              casualties: -floor(casualties / 5)
          - score = margin
      - each: side
        do:
          - let lead = score - enemy.score
          - taken = result(abs(lead), if lead > 0 then winner else loser) * (1 + (plan = allOutAttack))
          - casualties += taken
          - if: lead > 0 and plan in (attack, allOutAttack)
            then:
              - position += max(0, result(lead, ground) - enemy.position)
              - enemy.position -= result(lead, ground)
          - if: plan = fullRetreat or retreats and lead >= 0
            then: fate = withdrew
          - say: <name> chose <plan>, and lost <taken>%.
  - step: Misfortune
    each: heroes where taken > 0
    do:
      - roll: Misfortune
        kind: other
        dice: 3d6
        under: 4 + taken / 5 + risk
        results:
          success:
            - {roll: Injury, dice: d6}
            - injury += total
            - out = injury >= 12

endings:
  - {when: casualties >= 100, fate: destroyed}

losses: casualties / (if won then 200 else 100)
