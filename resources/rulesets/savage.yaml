name: Savage Worlds
about: Each side fights as one, with up to ten tokens. Heroes lend support at their own risk.
credit: >-
  The mass battles of Savage Worlds Adventure Edition, in Warledger's words and with its rulings.
  Bennies, Soak rolls, Edges and ammunition are left out.

numbers:
  mostTokens: {value: 10, title: The stronger side's tokens}
  targetNumber: 4
  raiseAt: {value: 4, title: Margin for a raise}
  moraleBonus: {value: 2, title: "Morale if fearless, fortified or cornered"}

sides:
  values:
    battleDie: {type: die, default: 6, about: The commander's Battle die}
    battleBonus: 0
    spiritDie: {type: die, default: 6, about: The commander's Spirit die}
    spiritBonus: 0
    advantage: {default: 0, from: 0, to: 4, about: The better position or arms}
    plan: {default: 0, from: 0, to: 4, about: The better plan}
    fearless: no
    fortified: no
    cornered: no
  formulas:
    might: sum(count * worth of own troops)
  tracks:
    perToken: max(might, enemy.might) / mostTokens
    full: max(1, round(might / perToken))
    tokens: {start: full, from: 0, to: full}
    support: {lasts: 1 round, modifies: Battle}
    havoc: {lasts: 1 round, modifies: Battle}
    dread: {lasts: 1 round, modifies: Morale}
    feats: {lasts: 1 round}
    score: {lasts: 1 round}
    lost: {lasts: 1 round}
    recovered: 0
  standing: {left: tokens, of: full, regained: recovered, called: tokens}
  show: [tokens, support, havoc, dread]

troops:
  values:
    worth: {type: number, default: roster.worth, from: 0.0001, about: One soldier's strength}
  arrival:
    - let gained = round(count * worth / perToken)
    - full += gained
    - tokens += gained

heroes:
  values:
    skillDie: {type: die, default: 8, title: Skill, about: The skill that the hero fights with}
    skillBonus: {default: 0, title: Bonus}
    wounds: {default: 0, from: 0, to: 3}
    rollsEffect: {default: yes, title: Effect, about: "On a raise, the hero rolls an effect in place of more support"}
  tracks:
    wounds: {from: 0, to: 4}
    fatigue: {from: 0, to: 2}
  show: [skillDie, wounds, fatigue]

rolls:
  trait:
    against: targetNumber
    degrees:
      double ones: ones = 2
      raise: margin >= raiseAt
      success: margin >= 0
      failure: else

round:
  - step: Heroes
    about: >-
      Each hero rolls the skill die and a d6, which both explode, and keeps the higher, less wounds and fatigue.
      Under <targetNumber> is a wound. A success is 1 support and a fatigue. A raise is 2 support, or 1 and a battle
      effect. Double ones are d4 + 1 wounds and an effect. A hero with 4 wounds is down.
    each: hero
    do:
      - roll: Support
        like: trait
        dice: d(skillDie)! and d6! keep highest
        add: {bonus: skillBonus, wounds: -wounds, fatigue: -fatigue}
        results:
          double ones:
            - roll: Wounds
              dice: d4 + 1
            - wounds += total
            - say: <name> plunged in too deep, and took <total> wounds.
              tale: <name> plunged in too deep, and paid dearly for it.
            - let given = 0
            - do: effect
          failure:
            - wounds += 1
            - say: <name> was beaten back with a wound.
          success:
            - support += 1
            - fatigue += 1
            - say: <name> fought hard and grew weary, for 1 support.
          raise:
            - choose:
                - action: Roll an effect
                  about: >-
                    1 support, and 2d6. On 2 the side regains a token. On 3 or 4 the foe is at −2 to Morale. On 5 to 9 the
                    support is 2 in all. On 10 or 11 the foe is at −2 to Battle. On 12 the foe loses one more token.
                  auto: rollsEffect
                  do:
                    - support += 1
                    - say: <name> came through unhurt, for 1 support and an effect.
                    - let given = 1
                    - do: effect
                - action: Give 2 support
                  do:
                    - support += 2
                    - say: <name> came through unhurt, for 2 support.
      - out = wounds >= 4

  - step: Battle
    about: >-
      Each commander rolls the Battle die and a d6 in the same way, with advantage, plan, support, and 1 for each token
      more than the foe has. The margin says how many tokens each side loses. A side with none left is destroyed.
    do:
      - each: side
        do:
          - roll: Battle
            dice: d(battleDie)! and d6! keep highest
            add:
              bonus: battleBonus
              advantage: advantage
              plan: plan
              more tokens: max(0, tokens - enemy.tokens)
          - score = total
      - each: side
        do:
          - lost = min(tokens, tokensLost(score - enemy.score) + enemy.feats)
          - tokens -= lost
          - if: lost > 0
            then:
              say: <name> lost <lost|token|tokens>.
            else:
              say: <name> lost nothing.

  - step: Morale
    about: >-
      Each side that lost a token rolls the Spirit die and a d6 against <targetNumber>, less 1 for each token that it is
      short. Fearless, fortified and cornered each add <moraleBonus>. On a failure it withdraws, and on double ones it routs.
    each: sides where lost > 0
    do:
      - roll: Morale
        like: trait
        kind: morale
        dice: d(spiritDie)! and d6! keep highest
        add:
          bonus: spiritBonus
          fearless: fearless * moraleBonus
          fortified: fortified * moraleBonus
          cornered: cornered * moraleBonus
          tokens lost: tokens - full
        results:
          double ones:
            - fate = routed
            - {say: <name> broke and ran., as: morale}
          failure:
            - fate = withdrew
            - {say: <name> lost heart and fell back., as: morale}
          else: {say: <name> stood firm., as: stood}

procedures:
  effect:
    - roll: Battle effect
      dice: 2d6
      results:
        2:
          - tokens += 1
          - say: Fresh heart! <name> won back a token for <side>.
            tale: <name> put fresh heart into <side>.
        3 to 4:
          - enemy.dread -= 2
          - say: Dread! <name> took 2 off the morale of <enemy>.
            tale: <name> struck dread into <enemy>.
        5 to 9:
          - support += 2 - given
          - say: Stout work! <name> gave 2 support in all.
        10 to 11:
          - enemy.havoc -= 2
          - say: Havoc! <name> took 2 off the Battle roll of <enemy>.
            tale: <name> spread havoc through the ranks of <enemy>.
        12:
          - feats += 1
          - say: A great feat! <name> cost <enemy> one more token.
            tale: <name> did a feat of arms that cost <enemy> dearly.

tables:
  tokensLost:
    by: Margin
    -1 or less: 2
    0 to 3: 1
    4 or more: 0

endings:
  - when: tokens = 0
    fate: destroyed
    about: A side with no tokens is destroyed, and nobody then rolls for morale.

after:
  - step: Recovery
    about: Each side rolls a d6 for each token that it is short. The winner recovers one on 4 or more, a routed side on 6, and any other on 5.
    each: sides where tokens < full
    do:
      - let needed = if won then 4 else if fate = routed then 6 else 5
      - roll: Recovery
        dice: (full - tokens)d6 count (needed) or more
      - recovered = max(0, min(total, full - tokens))
      - {say: <name> recovered <recovered|token|tokens>., as: routine}

losses: (full - tokens - recovered) / full
