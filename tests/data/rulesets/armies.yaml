name: First-edition armies
about: Armies shoot for a round, and then fight in melee. What an attack beats the defense by is its damage.
credit: After the mass combat of Pathfinder's Ultimate Campaign, from memory and in part, to try the format.

numbers:
  routDc: {value: 15, title: Morale DC against a rout}

troops:
  values:
    acr: {default: "max(1, round(roster.hd + count / 25) - 1)", from: 1, title: ACR}
    hitDie: {type: number, default: 5.5}
    morale: {type: bonus, default: roster.morale - 7, from: -4, to: 4}
    offense: {type: bonus, default: acr + roster.attack, title: OM}
    defense: {default: acr + roster.ac - 3, title: DV}
    shoots: {type: yes or no, default: roster.ranged}
  formulas:
    fullHp: floor(acr * hitDie)
  tracks:
    hp: {start: fullHp, from: 0, to: fullHp, title: HP}
    strategy: {of: [standard, defensive, cautious, aggressive, reckless]}
    harm: {lasts: 1 round}
  conditions:
    fumbled: {lasts: 2 rounds}
    tested: no
    fled: no
  show: [hp, offense, defense, morale, strategy, fumbled]

tables:
  stance:
    by: Strategy
    columns:    [toDefense, toOffense, toDamage]
    defensive:  [4, -4, -6]
    cautious:   [2, -2, -3]
    standard:   [0, 0, 0]
    aggressive: [-2, 2, 3]
    reckless:   [-4, 4, 6]

round:
  - step: Strategy
    each: unit
    do:
      - pick: strategy
        default: if hp * 2 < fullHp then cautious else standard
  - step: Attacks
    each: units where (shoots or round > 1) and not fumbled
    do:
      - choose:
          - action: Attack
            target: enemy units
            prefer: [lowest hp - harm]
            do: {do: attack}
  - step: Routs
    do:
      - each: unit
        do: [hp -= harm, out = hp = 0]
      - each: units where hp <= acr and harm > 0 and not tested
        do:
          - roll: Morale
            kind: morale
            dice: d20
            add: morale
            against: routDc
            results:
              success: tested = yes
              failure:
                - eachTarget: enemy units where not fumbled
                  do:
                    - if: not fled
                      then: [harm = 0, {do: attack, for: target}, hp -= harm, fled = yes]
                - out = yes
                - {say: <name> fled., as: fled}

procedures:
  attack:
    - roll: Offense
      dice: d20
      add: {OM: offense, strategy: "stance(strategy, toOffense)"}
      against: {DV: target.defense, strategy: "stance(target.strategy, toDefense)"}
      degrees: {hit: margin > 0 or natural = 20, miss: natural > 1, fumble: else}
      results:
        hit:
          - let damage = max(natural = 20, margin + stance(strategy, toDamage))
          - target.harm += damage
          - say: <name> hit <target>.
        fumble: fumbled = yes

endings:
  - when: not any(own units)
    fate: if any(own troops where hp > 0) then routed else destroyed

losses: 1 - hp / fullHp
