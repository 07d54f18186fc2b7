#pragma once

// What a tale is made from and what it comes to. See TaleRecorder.h for a rule system's part.

#include "core/base/Name.h"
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
        ShotDown,    ///< the same, and `whom` fell
        Felled,      ///< `who` struck the last blow at `whom`, in the tracker
        DuelWon,     ///< `who` felled `whom`
        DuelDrawn,   ///< both lived
        DuelFatal,   ///< both fell
        DuelRefused, ///< `whom` would not face `who`
        Fall,        ///< of the hero `who`, in none of those ways; with nobody, of the side's leader
        Left,        ///< the side's leader, `who` if a hero, left the field
        Led,         ///< the hero `who` led the unit `whom`
        Spell,       ///< `who` used the spell or ability `what` on `whom`
        Drove,       ///< the unit `whom` fled: from `who` if anybody, who used `what` if anything
        Slew,        ///< the same for a unit that perished
        Breach,      ///< the enemy's wall gave way, to the unit `who` if any
        Stood,       ///< the side's nerve was tried, and held
        FellBack,    ///< the side began a fighting retreat
        CalledOff,   ///< the same, on orders
        Arrival,     ///< `whoName` joined the side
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
    /// in, and so are the side's {leader}, the {foeLeader}, the side's PCs as {party} and one of them as {champion}.
    /// {it}, {its} and {them} stand for the side, and {foeIt}, {foeIts} and {foeThem} for the other. Write for singular
    /// names.
    QString wordings;

    // TaleRecorder fills these in.
    std::size_t entry = 0; ///< its position in Battle::entries()
    int round = 0;
    Name whoName;
    Name whomName;
    std::optional<HeroIx> captain; ///< the hero who led the unit `who`
    std::vector<HeroIx> risen;     ///< those who fell here, and got up again later

    /// The heroes who fell in this moment.
    std::vector<HeroIx> fallen() const;
    bool isSameAs(const Moment& other) const {
        return entry == other.entry && kind == other.kind && whom == other.whom;
    }
    bool isDefeat() const { return kind == Kind::Drove || kind == Kind::Slew; }
    bool isRetreat() const { return kind == Kind::FellBack || kind == Kind::CalledOff; }
    bool isTask() const { return kind == Kind::TaskDone || kind == Kind::TaskFailed; }
    /// The side that was the better for it.
    Side gainer() const {
        const bool isSetback = kind == Kind::Fall || kind == Kind::Left || kind == Kind::TaskFailed || isRetreat();
        return isSetback ? foeOf(side) : side;
    }
    /// The hero whom a sentence on it begins with.
    std::optional<HeroIx> doer() const { return captain ? captain : who.hero; }
};

/// The through-line of a tale: the one thing that it says of how the battle went.
enum class Plot : quint8 {
    Plain,     ///< none of the others, or too little is known
    Walkover,  ///< the winner was never behind, and lost little
    Reversal,  ///< the winner was behind, and ended ahead
    Upset,     ///< the loser was ahead at the end, and lost all the same
    LastStand, ///< the loser was outnumbered or at bay, and held out until it was broken
    NearThing, ///< the winner suffered much, and nearly as much as the loser
    Errand,    ///< the mission decided it
    Draw,
};

/// One sentence of a tale, with what it rests on.
struct TaleSentence {
    enum class Topic : quint8 {
        Meeting,
        Siege,
        Force,
        Party,
        Rematch,
        FirstCommand,
        Note,
        Night,
        Surprise,
        Moment,
        Tide,   ///< who had the better of it: see `round`
        Defeat, ///< how the loser came to leave the field
        Ending, ///< who won
        Cost,
        Fell,
        Lived,
        Died,
        Captured,
        Fled,
    };
    Topic topic = Topic::Meeting;
    Side side = FirstSide;
    int round = 0; ///< of the standing that it speaks of
    std::vector<warledger::Moment> moments;
    std::vector<HeroIx> heroes;
    QString text;

    /// The side that was the better for its last moment, if that was a blow struck in the fighting.
    std::optional<Side> gainer() const;
};

/// A battle told in the world's own terms. It is empty until the battle is over.
struct Tale {
    QStringList paragraphs;
    // None of these three where the GM has rewritten it
    std::vector<TaleSentence> sentences;
    QString brief; ///< who met, who won and who died, in a few sentences that stand by themselves
    Plot plot = Plot::Plain;

    bool rewritten = false;
    bool outdated = false; ///< in the GM's view: the battle has changed since it was rewritten
};

} // namespace warledger
