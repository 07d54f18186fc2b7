#include "core/view/Dispatch.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Marches.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"
#include <QCryptographicHash>
#include <numbers>

namespace warledger {

namespace {

constexpr int week = 7;

/// Something that a dispatch can tell.
struct Item {
    Day day = 1;
    DispatchView::Line line;
    QString fact;         ///< what must stay true, if that is less than its text
    bool isLatest = true; ///< false for a sighting of an army that has been seen again since

    QString digest() const {
        constexpr int digits = 12;
        const QByteArray bytes = (fact.isEmpty() ? line.text : fact).toUtf8();
        return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex().first(digits));
    }
};

QString headingText(const Campaign& campaign, QPointF way) {
    static const QStringList points =
        Text::tr("east|south-east|south|south-west|west|north-west|north|north-east").split('|');
    const QSizeF extent = extentOf(campaign);
    const double eighths = std::atan2(way.y() * extent.height(), way.x() * extent.width()) * 4 / std::numbers::pi;
    return fill(Text::tr("heading %1"), points[(qRound(eighths) + 8) % 8]);
}

/// Gathers all that a commander could be told today, new or not.
class ItemFinder {
public:
    explicit ItemFinder(const Knowledge& known)
        : m_known(known), m_campaign(known.campaign()), m_today(m_campaign.today()),
          m_reader(known.edition().commander),
          m_army(m_campaign.find(m_reader) ? heroOn(m_campaign, m_reader, m_today).army : ArmyId()),
          m_now(known.isInside(m_army) ? situationOf(known, m_army) : std::nullopt) {}

    ArmyId army() const { return m_now ? m_army : ArmyId(); }

    std::vector<Item> standing() const {
        const HeroStatus status = conditionOf(m_campaign, m_reader, m_today).status;
        if (status != HeroStatus::Active)
            return {today(status == HeroStatus::Dead ? Text::tr("You are dead.") : Text::tr("You are a captive."))};
        if (!m_now)
            return {today(Text::tr("You have no army in the field."))};
        const QString force = fill(Text::tr("%1, %2 strong"), QString(m_now->name), m_now->headcount.text());
        return {today(m_now->where.isEmpty() ? force + '.' : fill("%1. %2.", force, m_now->where),
                      force + describe(m_campaign, m_known.positions().positionOn(m_army, m_today)))};
    }

    std::vector<Item> means() const {
        std::vector<Item> items;
        if (m_now && m_now->food)
            items.push_back(today(fill(Text::tr("Food: %1. %2."), m_now->food->amount, capitalised(m_now->food->lasts)),
                                  m_now->food->amount));
        const FactionId faction = factionOf(m_campaign, army(), m_today);
        if (const auto coin =
                m_known.owns(faction) ? m_known.supplies().outlookOn({.faction = faction}, m_today) : std::nullopt)
            items.push_back(
                today(fill(Text::tr("Treasury: %1, by your reckoning."),
                           amountText(m_campaign, Decimal::whole(coin->held.scaled() / Decimal::scale), true))));
        return items;
    }

    std::vector<Item> sightings() const {
        std::vector<Item> items;
        for (const Army& army : m_campaign.armies()) {
            if (army.id == this->army())
                continue;
            const std::vector<Seen>& latest = m_known.sightOf(army.id).latest;
            for (const Seen& seen : latest) {
                const FactionId faction = factionOf(m_campaign, army.id, seen.day);
                const QString side = m_known.knows(faction) ? factionText(m_campaign, army.id, seen.day) : QString();
                const bool isLatest = &seen == &latest.back();
                const Headcount size = seen.strength.value_or(m_known.countedSizeOf(army.id, seen.day).total);
                QStringList parts{side.isEmpty() ? army.name : fill("%1 (%2)", army.name, side), size.text(),
                                  describe(m_campaign, seen.where),
                                  seen.heading ? headingText(m_campaign, *seen.heading) : QString()};
                parts.removeAll(QString());

                items.push_back(
                    {seen.day,
                     {dated(seen.day, parts.join(", ") + '.'), army.id, seen.scouts, {seen.since, seen.day + 1}},
                     {},
                     isLatest});
            }
        }
        return items;
    }

    std::vector<Item> letters() const {
        std::vector<Item> items;
        for (const KnownLetter& letter : m_known.letters()) {
            const QString written = m_campaign.settings().calendar.formatShort(letter.written);
            QStringList parts;
            if (letter.how == KnownLetter::How::Sent) {
                parts << fill(Text::tr("Your courier left for %1."), letter.recipient);
            } else {
                parts << (letter.how == KnownLetter::How::Received
                              ? fill(Text::tr("From %1, written on %2."), letter.sender, written)
                              : fill(Text::tr("Taken from a courier: from %1 to %2, written on %3."), letter.sender,
                                     letter.recipient, written));
                if (!letter.text.isEmpty())
                    parts << fill(Text::tr("“%1”"), letter.text.trimmed());
                if (!letter.marchTo.isEmpty())
                    parts << fill(Text::tr("It orders a march to %1."), letter.marchTo);
                if (letter.carriesNews)
                    parts << Text::tr("It has all the news that its writer had.");
            }
            items.push_back({letter.day, {dated(letter.day, parts.join(' '))}});
        }
        return items;
    }

    std::vector<Item> news() const {
        std::vector<Item> items;
        const auto add = [&](Day day, const QString& text) { items.push_back({day, {dated(day, text)}}); };
        for (const BattleRecord& battle : m_campaign.battles()) {
            const std::optional<Side> winner = battle.winner();
            const Side first = winner.value_or(FirstSide);
            const QString result = fill(winner ? Text::tr("%1 beat %2") : Text::tr("%1 and %2 fought to a draw"),
                                        m_campaign.nameOf(NameKind::Force, battle.sides[first].name),
                                        m_campaign.nameOf(NameKind::Force, battle.sides[foeOf(first)].name));
            if (battle.isDecided())
                add(battle.day, m_known.knows(battle.place)
                                    ? fill(Text::tr("%1 at %2."), result, m_campaign.nameOf(battle.place))
                                    : result + '.');
        }
        for (const WarEvent& event : happeningsOf(m_known, m_today)) {
            using enum WarEvent::Kind;
            const bool isMovement =
                event.kind == Placing || event.kind == March || event.kind == Halt || event.kind == Arrival;
            if (!event.minor && event.kind != Sighting && event.kind != Want &&
                (!isMovement || (event.army == m_army && event.kind == Arrival)))
                add(event.day, event.text);
        }
        for (const JournalNote& note : m_campaign.journal())
            add(note.day, note.text.trimmed());
        return items;
    }

    QStringList decisions() const {
        QStringList lines;
        if (!m_now)
            return lines;
        const ArmyPositions& positions = m_known.positions();
        const Position here = positions.positionOn(m_army, m_today);
        for (const Army& army : m_campaign.armies()) {
            const Seen& seen = m_known.sightOf(army.id).latest.back();
            if (here.place() && seen.day == m_today && seen.where.place() == here.place() &&
                positions.areHostile(m_army, army.id, m_today))
                lines << fill(Text::tr("%1 is here. Do you give battle?"), m_campaign.nameOf(army.id));
        }
        if (const std::optional<Day> end = m_now->food ? m_now->food->outlook.runsOut : std::nullopt;
            end && *end <= m_today + week)
            lines << (*end <= m_today ? Text::tr("You have no food. How will you feed the army?")
                                      : fill(Text::tr("The food runs out on %1. How will you get more?"),
                                             m_campaign.settings().calendar.formatShort(*end)));
        const auto isToCome = [this](const MarchOrder* order) { return order->day > m_today; };
        if (here && !positions.marchOn(m_army, m_today) &&
            std::ranges::none_of(m_campaign.table<MarchOrder>().of(m_army), isToCome))
            lines << Text::tr("The army has no orders. Do you stay, or where do you march?");
        return lines;
    }

    std::vector<QPointF> surroundings(const PostRules& rules, Decimal pace) const {
        const std::optional<QPointF> here = m_known.positions().positionOn(m_army, m_today).point;
        if (!here || !m_now)
            return {};
        const WarRules& map = m_campaign.settings().war;
        constexpr double daysAround = 2;
        constexpr double shareWithoutScale = 0.2;
        const double reach =
            std::max({rules.sight, rules.ridersSight, rules.flyersSight}).toDouble() + daysAround * pace.toDouble();
        const QPointF corner = map.mapWidth > 0 ? QPointF(reach / map.mapWidth, reach / map.mapHeight)
                                                : QPointF(shareWithoutScale, shareWithoutScale);
        std::vector<QPointF> points = m_known.positions().wayAhead(m_army, m_today);
        for (const QPointF point : {*here - corner, *here + corner})
            points.emplace_back(std::clamp(point.x(), 0.0, 1.0), std::clamp(point.y(), 0.0, 1.0));
        return points;
    }

private:
    Item today(const QString& text, const QString& fact = {}) const {
        return {m_today, {text}, toText(m_today) + (fact.isEmpty() ? text : fact)};
    }

    /// The year is kept, as the text of a fact must be the same on any day.
    QString dated(Day day, const QString& text) const { return fill("%1: %2", m_campaign.dateText(day), text); }

    const Knowledge& m_known;
    const Campaign& m_campaign;
    Day m_today;
    HeroId m_reader;
    ArmyId m_army;
    std::optional<ArmySituation> m_now;
};

/// The campaign on the day of the dispatch, without the rows for that day that were made after it.
Campaign asWhenSent(Campaign campaign, const SentDispatch& sent) {
    const Campaign now = campaign;
    now.forEachTable([&]<class Row>(const Table<Row>& table) {
        // A hero's past and a battle are referred to by other rows, so they cannot simply be left out.
        if constexpr (requires(Row row) { row.day; } && !std::is_same_v<Row, HeroPast> &&
                      !std::is_same_v<Row, BattleRecord>) {
            for (const Row& row : table) {
                if (row.day == sent.day && row.id.value > sent.id.value)
                    campaign.erase<Row>(row.id);
            }
        }
    });
    for (const BattleRecord& battle : now.battles()) {
        if (battle.day == sent.day && std::max(battle.sequence, battle.id.value) > sent.id.value) {
            BattleRecord unfought = battle;
            unfought.status = BattleStatus::Planned;
            campaign.put(unfought);
        }
    }
    Settings settings = now.settings();
    settings.today = sent.day;
    campaign.put(settings);
    return campaign;
}

} // namespace

QString DispatchView::text() const {
    QStringList lines{title};
    for (const Section& section : sections) {
        lines << QString() << section.title;
        for (const Line& line : section.lines)
            lines << "• " + line.text;
    }
    return lines.join('\n');
}

DispatchView dispatchFor(const Campaign& campaign, HeroId hero) {
    const Day today = campaign.today();
    const Knowledge known = knowledgeOf(campaign, Edition(hero));
    const ItemFinder finder(known);
    QSet<QString> told;
    Day lastSent = today;
    bool isFirst = true;
    for (const SentDispatch* sent : campaign.table<SentDispatch>().of(hero)) {
        if (sent->day > today)
            continue;
        lastSent = std::exchange(isFirst, false) ? sent->day : std::max(lastSent, sent->day);
        for (const QString& fact : sent->facts.split(' '))
            told << (fact.startsWith('-') ? fact.mid(1) : fact);
    }

    DispatchView dispatch{hero, today,
                          fill(Text::tr("Dispatch for %1, %2"), campaign.nameOf(hero), campaign.dateText(today))};
    QStringList facts;
    const auto addSection = [&](const QString& title, std::vector<DispatchView::Line> lines) {
        if (!lines.empty())
            dispatch.sections.push_back({title, std::move(lines)});
    };
    const auto tell = [&](const std::vector<Item>& items) {
        std::vector<DispatchView::Line> lines;
        for (const Item& item : items) {
            lines.push_back(item.line);
            facts << item.digest();
        }
        return lines;
    };
    // What is too old for a first dispatch is marked with a dash, so that it is neither told later nor held to be true.
    const auto tellNew = [&](std::vector<Item> items, std::size_t mostAtFirst) {
        std::erase_if(items, [&](const Item& item) {
            return (!item.isLatest && item.day <= lastSent) || told.contains(item.digest());
        });
        sortStably(items, &Item::day);
        const auto kept =
            items.end() - static_cast<std::ptrdiff_t>(isFirst ? std::min(items.size(), mostAtFirst) : items.size());
        for (auto old = items.begin(); old != kept; ++old)
            facts << '-' + old->digest();
        items.erase(items.begin(), kept);
        dispatch.news += static_cast<int>(items.size());
        return tell(items);
    };
    constexpr std::size_t mostAtFirst = 15;
    addSection(Text::tr("Your army"), tell(finder.standing()));
    addSection(Text::tr("Food and coin"), tell(finder.means()));
    addSection(Text::tr("Sightings"), tellNew(finder.sightings(), mostAtFirst));
    addSection(Text::tr("Letters"), tellNew(finder.letters(), limits::rows));
    addSection(Text::tr("News"), tellNew(finder.news(), mostAtFirst));
    std::vector<DispatchView::Line> decisions;
    for (const QString& question : finder.decisions())
        decisions.push_back({question});
    addSection(Text::tr("To decide"), std::move(decisions));
    if (const Commander* commander = campaign.table<Commander>().find(hero); commander && !commander->line.isEmpty())
        addSection(Text::tr("From the GM"), {{commander->line}});
    dispatch.facts = facts.join(' ');
    dispatch.map = mapViewOf(known, today);
    dispatch.surroundings = finder.surroundings(postRulesOf(campaign), paceOf(campaign, finder.army()));
    return dispatch;
}

Status markAsSent(Campaign& campaign, const DispatchView& dispatch) {
    if (!campaign.find(dispatch.hero))
        return noLongerThere();
    campaign.put(SentDispatch{{}, dispatch.hero, dispatch.day, dispatch.text(), dispatch.facts});
    if (campaign.table<Commander>().find(dispatch.hero))
        campaign.put(Commander{dispatch.hero});
    return {};
}

Status strikeOut(Campaign& campaign, HeroId hero, const DispatchView::Line& line) {
    if (!line.scouts)
        return fail(Text::tr("Only what scouts saw from afar can be marked as not seen."));
    // What they were told on earlier days stays seen.
    Day first = line.days.begins;
    for (const SentDispatch* sent : campaign.table<SentDispatch>().of(hero))
        first = sent->day < line.days.ends - 1 ? std::max(first, sent->day + 1) : first;
    for (ArmyId scouts = line.scouts; scouts;) {
        campaign.put(MissedSighting{{}, scouts, line.seen, first, line.days.ends - 1});
        const Knowledge known = knowledgeOf(campaign, Edition(hero));
        const std::vector<Seen> left =
            known.campaign().find(line.seen) ? known.sightOf(line.seen).latest : std::vector<Seen>();
        const auto same = std::ranges::find_if(
            left, [&](const Seen& seen) { return seen.day >= first && seen.day < line.days.ends; });
        scouts = same == left.end() ? ArmyId() : same->scouts;
    }
    return {};
}

bool isStillTrue(const Campaign& campaign, const SentDispatch& sent) {
    const Knowledge known = knowledgeOf(asWhenSent(campaign, sent), Edition(sent.hero));
    const ItemFinder finder(known);
    QSet<QString> facts;
    for (const std::vector<Item>& items :
         {finder.standing(), finder.means(), finder.sightings(), finder.letters(), finder.news()}) {
        for (const Item& item : items)
            facts << item.digest();
    }
    return std::ranges::all_of(sent.facts.split(' ', Qt::SkipEmptyParts),
                               [&](const QString& fact) { return fact.startsWith('-') || facts.contains(fact); });
}

} // namespace warledger
