#pragma once

// What a tale is made from and what it comes to. See TaleRecorder.h for a rule system's part.

#include "core/battle/Deeds.h"
#include "core/battle/Vocabulary.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace warledger {

/// A hero or a unit, or with neither, nobody in particular.
struct Actor {
    Actor() = default;
    Actor(HeroIx who) : hero(who) {}
    Actor(UnitIx who) : unit(who) {}
    bool operator==(const Actor&) const = default;

    std::optional<HeroIx> hero;
    std::optional<UnitIx> unit;
};

/// Something that happened in a battle and might be worth telling.
struct Moment {
    enum class Kind : quint8 {
        Deed,        ///< `who` did `deed`
        Shot,        ///< `who` shot `whom`, the enemy's leader, and hit
        DuelWon,     ///< `who` felled `whom`
        DuelDrawn,   ///< both lived
        DuelFatal,   ///< both fell
        DuelRefused, ///< `whom` would not face `who`
        Fall,        ///< of the hero `who`, other than in a duel; with nobody, of the side's leader
        Left,        ///< the side's leader, `who` if a hero, left the field
        Spell,       ///< `what` was cast on `whom`, by `who` if anybody
        Drove,       ///< the unit `whom` fled, from `who` if anybody
        Slew,        ///< the unit `whom` perished, by `who` if anybody
        Rallied,     ///< the unit `who`
        Stood,       ///< the side's nerve was tried, and held
        FellBack,    ///< the side began to retreat
        CalledOff,   ///< the same, on orders
        Arrival,     ///< `what` joined the side
        TaskDone,    ///< the mission `what`
        TaskFailed,
        Setting,            ///< in the system's own `wordings`: how things stood before the first blow
        Own,                ///< in the system's own `wordings`: something in the fighting
        BattleConsequences, ///< in the system's own `wordings`: what followed the ending
    };
    Kind kind = Kind::Own;
    Side side = FirstSide; ///< that of `who`, or the one that it is about
    Actor who;
    Actor whom;
    Deed deed;
    QString what;
    /// Whole sentences with | between them, of which one is told. {side}, {foe}, {who}, {whom} and {what} are filled
    /// in. A side's name may be singular or plural, so none may be the subject of "was" or "were".
    QString wordings;

    // TaleRecorder fills these in.
    std::size_t entry = 0; ///< its position in Battle::entries()
    int round = 0;
    QString whoName;
    QString whomName;
    int weight = 0; ///< how well it deserves telling
};

/// One sentence of a tale, with what it rests on.
struct TaleSentence {
    enum class Topic : quint8 {
        Meeting,
        Numbers,
        Ground,
        Siege,
        Rematch,
        FirstCommand,
        Leaders,
        Troops,
        Moment,
        Level,     ///< neither side led after `round`
        Ahead,     ///< `side` led after `round`
        Turn,      ///< `side` led from `round` on, and not just before
        AllTheWay, ///< `side` led after every round
        Brief,
        Long,
        Unrecorded,
        Ending,
        Fell,
        Died,
        Captured,
        Fled,
        NoneFell,
        Cost,
    };
    Topic topic = Topic::Meeting;
    QString text;
    Side side = FirstSide;
    int round = 0;
    std::optional<warledger::Moment> moment;
    std::vector<HeroIx> heroes;
};

/// A battle told in the world's own terms. It is empty until the battle is over.
struct Tale {
    QStringList paragraphs;
    std::vector<TaleSentence> sentences; ///< none where the GM has rewritten it
    bool rewritten = false;
    bool outdated = false; ///< in the GM's view: the battle has changed since it was rewritten
};

} // namespace warledger
