#include "core/view/tale/TaleContext.h"

#include "core/campaign/Battles.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Sieges.h"

#include <QRegularExpression>
#include <algorithm>

namespace warledger {
namespace {

bool shareAnArmy(const RecordSide& one, const RecordSide& other) {
    return std::ranges::any_of(one.armies, [&](ArmyId army) { return std::ranges::count(other.armies, army) > 0; });
}

bool isDecidedBefore(const BattleRecord& other, const BattleRecord& battle) {
    return other.id != battle.id && other.isDecided() && isEarlier(other, battle);
}

std::optional<TaleContext::Meeting> lastMeetingOf(const Knowledge& known, const BattleRecord& battle) {
    const BattleRecord* last = nullptr;
    bool swapped = false;
    for (const BattleRecord& other : known.campaign().battles()) {
        for (const Side side : bothSides) {
            if (shareAnArmy(battle.sides[FirstSide], other.sides[side]) &&
                shareAnArmy(battle.sides[SecondSide], other.sides[foeOf(side)]) && (!last || isEarlier(*last, other)) &&
                isDecidedBefore(other, battle)) {
                last = &other;
                swapped = side == SecondSide;
            }
        }
    }
    if (!last)
        return std::nullopt;
    const std::optional<Side> winner = last->winner();
    return TaleContext::Meeting{known.placeName(last->place), winner && swapped ? foeOf(*winner) : winner};
}

/// Of a hero who has fought in this war before, but never in command.
bool isFirstCommand(const Knowledge& known, const BattleRecord& battle, HeroId hero) {
    bool served = false;
    for (const Service* service : known.campaign().service().of(hero)) {
        const BattleRecord& other = *known.campaign().find(service->battle);
        if (!isDecidedBefore(other, battle))
            continue;
        if (service->commanded)
            return false;
        served = true;
    }
    return served;
}

void addSiege(TaleContext& context, const Knowledge& known, const BattleRecord& battle, const Siege& siege) {
    const std::optional<Clash> clash = known.knows(siege) ? known.clashIn(battle, siege) : std::nullopt;
    if (!clash)
        return;
    context.siege = clash == Clash::Assault ? TaleContext::Siege::Assault
                    : clash == Clash::Sally ? TaleContext::Siege::Sally
                                            : TaleContext::Siege::Relief;
    context.siegeDays = battle.day - siege.day;
}

/// As many of the text's first sentences as a tale has room to quote.
QString openingOf(const QString& text) {
    constexpr qsizetype mostWords = 40;
    static const QRegularExpression end(R"([.!?](?= \p{Lu})|$)");
    const QString paragraph = text.section('\n', 0, 0).simplified();
    QString quoted;
    for (const QRegularExpressionMatch& match : end.globalMatch(paragraph)) {
        if (const QString more = paragraph.left(match.capturedEnd()); more.count(' ') < mostWords)
            quoted = more;
    }
    return quoted.isEmpty() || quoted.back().isPunct() ? quoted : quoted + '.';
}

/// A note of the battle's own day follows it in every report, and one from before another battle there is old news.
void addNote(TaleContext& context, const Campaign& campaign, const BattleRecord& battle) {
    constexpr Day oldest = 30;
    const JournalNote* latest = nullptr;
    for (const JournalNote& note : campaign.journal()) {
        if (note.place == battle.place && !note.secret && note.day < battle.day && note.day >= battle.day - oldest &&
            (!latest || note.day >= latest->day))
            latest = &note;
    }
    const auto comesBetween = [&](const BattleRecord& other) {
        return other.place == battle.place && other.day >= latest->day && isDecidedBefore(other, battle);
    };
    if (latest && std::ranges::none_of(campaign.battles(), comesBetween))
        context.note = openingOf(latest->text);
}

} // namespace

TaleContext taleContextOf(const Knowledge& known, const BattleRecord& battle, const BattleSetup& setup) {
    const Campaign& campaign = known.campaign();
    TaleContext context{.place = known.placeName(battle.place), .date = campaign.dateText(battle.day)};
    for (const Side side : bothSides) {
        if (const std::optional<HeroIx> general = setup.sides[side].general)
            context.firstCommand[side] = isFirstCommand(known, battle, setup.forces.heroes[*general].origin);
    }
    context.lastMeeting = lastMeetingOf(known, battle);
    if (!context.place.isEmpty())
        addNote(context, campaign, battle);
    if (const Siege* siege = context.place.isEmpty() ? nullptr : siegeOf(campaign, battle))
        addSiege(context, known, battle, *siege);
    return context;
}

} // namespace warledger
