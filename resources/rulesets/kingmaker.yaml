name: Pathfinder Kingmaker
about: Armies take three actions a turn, to advance, strike, guard, rally or get away.
credit: >-
  The war encounters of Pathfinder 2e Kingmaker, in Warledger's words and with its rulings.
  Tactics, gear, terrain, forts and the abilities of army types are left out.

numbers:
  actionsATurn: 3
  repeatPenalty: {value: 5, title: Off each further strike in a turn}
  distancePenalty: {value: 5, title: Off a shot at a distance}
  guardBonus: {value: 2, title: AC from a guard}
  mostPartners: {value: 4, title: Foes that an army can be engaged with}
  routsAt: {value: 4, title: Shaken at which an army routs}
  criticalAt: {value: 10, title: Margin for a critical}

sides:
  values:
    distant: {default: no, title: Starts distant, about: All its armies start distant}
  tracks:
    menace: 0
  show: []
  standing: {left: sum(health of own units where not routed), of: sum(hp of own troops where count > 0), called: HP}

troops:
  values:
    scouting: {type: bonus, default: 7}
    ac: {default: roster.ac + 3, title: AC}
    hp: {default: 4, from: 1, title: HP}
    routThreshold: {default: 2, from: 0, title: RT, about: "At these HP or fewer it checks for a rout"}
    maneuver: {type: bonus, default: 4}
    morale: {type: bonus, default: roster.morale + 3}
    melee: {type: bonus, default: roster.attack + 9}
    ranged: {type: bonus, default: roster.attack + 9}
    canMelee: yes
    shots: {default: 5 * roster.ranged, from: 0, about: Ranged strikes for the battle}
    shaken: {default: 0, from: 0, to: 3, about: At the start}
    pcLed: {default: no, title: PC led, about: "A PC fights in it, for +1 to Morale checks"}
  tracks:
    health: {start: hp, from: 0, to: hp, title: HP}
    shots: {from: 0}
    shaken: {from: 0, to: routsAt}
    initiative: 0
  conditions:
    distant: side.distant
    routed: no
    steadfast: {about: It checks for a rout no more}
    onGuard: {about: Against every foe}
    miredThisTurn: no
    miredForGood: no
  pairs:
    engaged: mutual
    guarding: one way
  formulas:
    mired: miredThisTurn or miredForGood
  show: [health, ac, melee, maneuver, morale, routThreshold, ranged, shots, shaken, routed, distant, engaged, guarding, onGuard, mired, steadfast]

rolls:
  check:
    dice: d20
    degrees:
      critical success: margin >= criticalAt
      success: margin >= 0
      failure: margin > -criticalAt
      critical failure: else
    better: natural = 20
    worse: natural = 1
  Maneuver:
    like: check
    kind: other
    add: {maneuver: maneuver, mired: -mired}
    against: 10 + target.maneuver
  Morale:
    like: check
    kind: morale
    add: {morale: morale, led by a PC: pcLed, shaken: -shaken}
  Strike:
    like: check
    add: {earlier strikes: -repeatPenalty * strikes}
    against:
      AC: target.ac
      guard: guardBonus * (target.onGuard or guarding(target, me))
    results:
      critical success: [let damage = 2, {do: hurt, for: target}]
      success: [let damage = 1, {do: hurt, for: target}]
      else: {say: <name> attacked <target> in vain., as: routine}

before:
  - step: Scouting
    about: Each army rolls d20 + scouting. They act from the highest down, in the same order every round.
    each: unit
    do:
      - {roll: Scouting, kind: other, dice: d20, add: scouting}
      - initiative = total

round:
  - step: Turns
    about: >-
      Each army has <actionsATurn> actions. A check is critical at <criticalAt> over or under its DC, and a natural 20 or 1
      moves it a degree. A shaken army that is hurt rolls a d20, and on 10 or less is 1 more shaken. At <routsAt> it routs.
    each: unit
    order: initiative
    do:
      - miredThisTurn = no
      - onGuard = no
      - guarding = no
      - let strikes = 0
      - actions: actionsATurn
        choose:
          - action: Disengage
            about: Maneuver against each partner, to get free of it. A critical success frees it of the rest too.
            cost: 2
            when: engaged
            auto: routed or not canMelee and shots = 0
            do: {do: disengage}
          - action: Retreat
            about: An army with no partner becomes distant, or leaves the field if it already was.
            cost: 3
            when: not engaged
            auto: routed or not canMelee and shots = 0
            do:
              - if: distant
                then: [out = yes, {say: <name> left the field., as: morale}]
                else: [distant = yes, {say: <name> fell back to a distance., as: routine}]
          - action: Rally
            about: Morale against a foe's DC, for 1 less shaken, or 2 on a critical. A critical failure is 1 more.
            cost: 2
            when: shaken > 0 and not routed
            auto: actions = actionsATurn and shaken >= 2 and (canMelee or shots > 0)
            target: enemy units where not routed
            prefer: lowest morale
            do:
              - roll: Morale
                against: 10 + target.morale
                results:
                  critical success: [shaken -= 2, {say: <name> rallied with a will., as: rallied}]
                  success: [shaken -= 1, {say: <name> rallied., as: rallied}]
                  failure: {say: <name> tried in vain to rally., as: routine}
                  critical failure: {do: shake}
          - action: Guard
            about: Maneuver, for +<guardBonus> AC against that foe until the next turn, or all on a critical. A critical failure mires it.
            when: not routed
            auto: strikes = 2 and (canMelee or shots > 0)
            target: enemy units
            prefer: [engaged(it), not routed, lowest health]
            do:
              - roll: Maneuver
                results:
                  critical success: [onGuard = yes, {say: <name> stood on guard against all comers., as: routine}]
                  success: [guarding(target) = yes, {say: <name> stood on guard against <target>., as: routine}]
                  failure: {say: <name> failed to form a guard., as: routine}
                  critical failure: [miredForGood = yes, {say: <name> became mired., as: routine}]
          - action: Strike
            about: Melee against a partner's AC, for 1 damage, or 2 on a critical. Each further strike is at −<repeatPenalty>.
            when: engaged and canMelee and not routed
            target: engaged units
            prefer: [not routed, lowest health]
            do:
              - {roll: Strike, add: melee}
              - strikes += 1
          - action: Shoot
            about: The same at any foe, for one shot, and at −<distancePenalty> if either is distant.
            when: shots > 0 and not routed
            target: enemy units
            prefer: [not routed, lowest health]
            do:
              - shots -= 1
              - roll: Strike
                add: {ranged: ranged, distance: -distancePenalty * (distant or target.distant)}
              - strikes += 1
          - action: Advance
            about: Maneuver, to engage a foe, or only to come near if either is distant and it is no critical. A critical failure mires it for a turn.
            when: not routed and engaged < mostPartners
            auto: canMelee
            target: enemy units where engaged < mostPartners and not engaged(it)
            prefer: [not routed, lowest health]
            do:
              - roll: Maneuver
                results:
                  critical success: {do: engage}
                  success:
                    - if: distant or target.distant
                      then:
                        - distant = no
                        - target.distant = no
                        - {say: <name> drew near to <target>., as: routine}
                      else: {do: engage}
                  failure: {say: <name> failed to close with <target>., as: routine}
                  critical failure: [miredThisTurn = yes, {say: <name> became mired., as: routine}]

  - step: Routs
    about: >-
      Each army at or under its RT checks Morale against the highest Morale DC of the foe's. A failure is 1 more shaken,
      and a critical failure routs it. After a critical success it checks no more.
    do:
      - each: side
        do: menace = 10 + highest(morale of own units where not routed)
      - each: units where health <= routThreshold and not routed and not steadfast
        do:
          - roll: Morale
            against: {the foe's Morale DC: enemy.menace}
            results:
              critical success: [steadfast = yes, {say: <name> resolved to fight to the last., as: morale}]
              success: {say: <name> held together., as: routine}
              failure: {do: shake}
              critical failure: {do: rout}

procedures:
  engage:
    - distant = no
    - target.distant = no
    - engaged(target) = yes
    - say: <name> closed with <target>.
  hurt:
    - health -= damage
    - say: <target> hit <name>, for <damage> damage.
    - if: health = 0
      then: [out = yes, {say: <name> went down in defeat., as: destroyed}]
      else:
        - if: shaken > 0 and not routed
          then:
            - roll: Nerve
              kind: other
              dice: d20
              against: 11
              results:
                failure: {do: shake}
  shake:
    - shaken += 1
    - if: shaken >= routsAt
      then: {do: rout}
      else: {say: <name> grew more shaken., as: morale}
  rout:
    - routed = yes
    - {say: <name> broke in rout., as: fled}
  disengage:
    - let free = no
    - let stuck = no
    - eachTarget: engaged units where not stuck
      do:
        - if: free
          then: engaged(target) = no
          else:
            - roll: Maneuver
              results:
                critical success: [free = yes, engaged(target) = no, {say: <name> slipped clean away., as: routine}]
                success: [engaged(target) = no, {say: <name> got free of <target>., as: routine}]
                failure: {say: <name> failed to get free of <target>., as: routine}
                critical failure: [stuck = yes, {say: <target> held <name> fast., as: routine}]

endings:
  - when: not any(own units where not routed)
    fate: if not any(own troops where count * health > 0) then destroyed else if any(own troops where routed) then routed else withdrew
    about: >-
      A side is beaten when it has no army on the field that is not routed. It is destroyed if all were defeated, or else
      routed if any of them routed, and otherwise it withdrew.

losses: (hp - health) / hp
