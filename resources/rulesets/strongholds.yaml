name: Strongholds & Followers
about: The sides take turns to order units, each of which has a casualty die.
credit: >-
  The unit warfare of MCDM's Strongholds & Followers, in Warledger's words and with its rulings.
  Traits and battle magic are left out, and heroes take no part.

numbers:
  moraleTarget: {value: 15, title: "Morale after a blow, to rally or to retreat"}
  breakOffTarget: {value: 13, title: Morale to break off}
  chargeBlow: {value: 2, title: Casualties from a charge}

sides:
  values:
    initiative: {default: 0, about: Stands for the characters' own}
    standsFast: {default: no, about: It cannot or will not retreat}
  formulas:
    walls: highest(morale of own units where type = fort)
  tracks:
    lead: 0
  show: []
  standing: {left: sum(die of own units), of: sum(size of own troops where count > 0), called: pips}
  refuse:
    - {when: not any(own troops where count > 0 and type != fort), because: needs a unit that is not a fort.}

troops:
  values:
    type:
      of: [levies, infantry, archers, cavalry, flying, siege, fort]
      default: usualType(roster.kind)
    attack: {type: bonus, default: roster.attack}
    power: {type: bonus, default: round(roster.hd) - 1}
    defense: roster.ac - 3
    toughness: 9 + round(roster.hd)
    morale: {type: bonus, default: roster.morale - 7}
    size: {type: die, of: [4, 6, 8, 10, 12, 20], default: 6, about: Where its casualty die starts}
  tracks:
    die: {start: size, from: 0, to: size, title: Casualty die, drawn: die}
  conditions:
    rallied: no
    charger: {about: It is engaged by its own charge}
    attacked: {lasts: 2 rounds}
  pairs:
    engaged: mutual
  formulas:
    diminished: die <= size / 2 or type = levies
    resting: type = cavalry and attacked and not engaged
    screened: >-
      type = infantry and any(own units where type = levies)
      or type = archers and any(own units where type = infantry)
      or type = siege and any(own units where type in (infantry, archers, cavalry))
    inReach: reach(other.type, type) in (always, hard) or reach(other.type, type) = unscreened and not screened
  show: [die, type, attack, defense, power, toughness, morale, diminished, engaged, rallied]

tables:
  reach:
    title: Who may attack whom
    about: >-
      Attackers are down the side. Unscreened: only once no levies screen the infantry, no infantry the archers, and no
      infantry, archers or cavalry the siege engines. Hard: with disadvantage.
    columns:  [levies, infantry,   archers,    cavalry, flying, siege,      fort]
    levies:   [always, always,     unscreened, never,   never,  unscreened, never]
    infantry: [always, unscreened, unscreened, never,   never,  unscreened, never]
    archers:  [always, always,     always,     hard,    always, unscreened, never]
    cavalry:  [always, always,     always,     always,  never,  unscreened, never]
    flying:   [always, always,     always,     always,  always, always,     never]
    siege:    [always, always,     always,     never,   never,  never,      always]
    fort:     [never,  never,      never,      never,   never,  never,      never]
  usualType:
    by: Kind in the roster
    archer: archers
    cavalry: cavalry
    fast: cavalry
    flyer: flying
    siege: siege
    else: infantry

rolls:
  Morale:
    kind: morale
    dice: d20
    add: {morale: morale, fort: walls}
    against: moraleTarget

before:
  - step: Initiative
    about: Each side rolls d20 + initiative. The higher leads in every round.
    each: side
    do:
      - {roll: Initiative, kind: other, dice: d20, add: initiative}
      - lead = total

round:
  - step: Orders
    about: >-
      The sides take turns to give one unit an order. A unit is diminished at half its size or less, and then rolls Morale
      against <moraleTarget> after each blow, or takes one more casualty. At 0 it rallies to 1 on the same roll, once.
    each: units where type != fort
    order: lead
    alternate: yes
    do:
      - choose:
          - action: Break off
            about: The unit that charged rolls Morale against <breakOffTarget>. A failure is 1 casualty.
            when: engaged and charger
            target: engaged units
            auto: diminished and not target.diminished
            do:
              - roll: Morale
                against: breakOffTarget
                results:
                  success:
                    - engaged = no
                    - {say: <name> broke away from <target>., as: morale}
                  failure:
                    - say: <name> failed to break away from <target>, and took a casualty.
                    - die -= 1
                    - do: rally
          - action: Fight on
            about: An engaged unit attacks only its partner.
            target: engaged units
            when: engaged
            do: {do: attack}
          - action: Charge
            about: >-
              Cavalry attacks with advantage, for <chargeBlow> casualties a blow, and is then engaged. Cavalry that is not
              engaged rests for a round after any attack.
            when: type = cavalry and not engaged and not resting and not target.engaged
            target: enemy units where inReach
            prefer: lowest die
            do:
              - let charging = yes
              - let landed = no
              - do: strike
              - if: landed and not target.out
                then:
                  - engaged(target) = yes
                  - charger = yes
                  - target.charger = no
          - action: Attack
            about: Attack against Defense, and then Power against Toughness, for 1 casualty. A natural 20 gives two Power rolls.
            when: not engaged and not resting
            target: enemy units where inReach
            prefer: [type = fort, not (my.type = archers and type = cavalry), lowest die]
            do: {do: attack}
          - action: Pass
            do: {say: <name> waited., as: routine}

  - step: Retreat
    about: A side may retreat as a round ends. Each of its units rolls Morale against <moraleTarget>, or takes a casualty.
    each: sides where not standsFast
    do:
      - choose:
          - action: Retreat
            auto: not any(own units where type = infantry) and any(own troops where count > 0 and type = infantry)
            do:
              - fate = withdrew
              - {say: <name> sounded the retreat., as: morale}
              - each: own units where type != fort
                do:
                  - roll: Morale
                    results:
                      failure:
                        - say: <name> took a casualty in the retreat.
                        - die -= 1
                        - do: rally
          - action: Hold the field

procedures:
  attack:
    - let charging = no
    - let landed = no
    - do: strike
  strike:
    - attacked = yes
    - roll: Attack
      dice: d20
      advantage: charging
      disadvantage: type = archers and target.type = cavalry
      add: attack
      against: target.defense
      degrees: {critical hit: natural = 20, hit: margin >= 0, miss: else}
      results:
        miss: {say: <name> attacked <target> in vain., as: routine}
        hit: {do: power}
        critical hit:
          - say: <name> found a gap in the ranks of <target>.
          - do: power
          - if: not target.out
            then: {do: power}
  power:
    - roll: Power
      kind: other
      dice: d20
      add: power
      against: target.toughness
      results:
        failure: {say: <target> withstood the blow of <name>., as: routine}
        success:
          - landed = yes
          - let casualties = if charging then chargeBlow else 1
          - if: charging
            then:
              say: <name> charged <target>, for <casualties|casualty|casualties>.
            else:
              say: <name> struck <target>, for <casualties|casualty|casualties>.
          - {do: blow, for: target}
  blow:
    - let wasDiminished = diminished
    - die -= casualties
    - if: die > 0 and wasDiminished and type != fort
      then:
        - roll: Morale
          results:
            failure:
              - die -= 1
              - {say: <name> wavered and took another casualty., as: morale}
    - do: rally
  rally:
    - if: die = 0 and not rallied and type != fort
      then:
        - roll: Morale
          results:
            success:
              - die = 1
              - rallied = yes
              - {say: <name> rallied., as: rallied}
    - if: die = 0
      then:
        - out = yes
        - {say: <name> broke and left the field., as: fled}

endings:
  - when: not any(own units where type != fort)
    fate: destroyed
    about: A side with no unit on the field, forts aside, is destroyed.

losses: (size - die) / size
