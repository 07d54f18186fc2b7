#pragma once

// All that one audience may know of a battle for its tale. It names no rule system, and holds no secret.

#include "core/campaign/Rows.h"
#include "core/view/Audience.h"
#include "core/view/tale/Moment.h"

namespace warledger {

/// What the campaign knows of a battle.
struct TaleContext {
    enum class Siege : quint8 { None, Assault, Sally, Relief }; ///< what the first side is about

    QString place;
    QString date;
    PerSide<QStringList> armies;
    PerSide<bool> namedForPlace{};
    PerSide<bool> firstCommand{}; ///< the side's leader has fought in this war, but never in command
    Siege siege = Siege::None;
    qint64 siegeDays = 0;
    struct Meeting {
        QString place;
        std::optional<Side> winner; ///< as the sides stand now
    };
    std::optional<Meeting> lastMeeting;
};

struct TaleFacts {
    struct Party {
        QString name;
        bool known = true; ///< whether any of its troops are
        Headcount count;
        Headcount lost;
        Headcount captured;
        QStringList troops; ///< the most numerous first
        std::optional<HeroIx> leader;
        Fate fate = Fate::Held;
        bool sheltered = false;
        bool atHome = false;
    };
    struct Person {

        HeroIx index;
        QString name;
        Side side = FirstSide;
        bool pc = false;
        bool fell = false; ///< at any time
        HeroFate end = HeroFate::Lives;
    };
    /// Who had the better of the fighting after one round.
    struct Standing {
        std::size_t entry = 0;
        int round = 0;
        std::optional<Side> ahead;
    };

    QString name;
    TaleContext context;
    PerSide<Party> sides;
    std::vector<Person> heroes;
    std::vector<Moment> moments; ///< in the order of events
    std::vector<Standing> standings;
    Ending ending = Ending::Declared;
};

namespace limits {
constexpr int fewestTaleWords = 40;
constexpr int mostTaleWords = 400;
} // namespace limits

/// Writes the tale. The same facts always give the same words.
Tale tell(const TaleFacts& facts);

} // namespace warledger
