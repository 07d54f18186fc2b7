// The last step of an import: its rows join the campaign.

#include "core/base/Limits.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Players.h"
#include "core/exchange/roster/Readers.h"
#include "core/exchange/roster/Roster.h"

#include <QLocale>

namespace warledger {
namespace {

/// Gives the army that the row is to join, which is made if need be, or none.
Result<ArmyId> armyFor(Campaign& campaign, const ImportRow& row, const QString& chosen) {
    const QString name = (chosen.isEmpty() ? row.army : chosen).trimmed();
    if (const Army* army = armyNamed(campaign, name); army || name.isEmpty())
        return army ? army->id : ArmyId();
    return addArmy(campaign, Army{.name = name}, chosen.isEmpty() ? row.faction : QString());
}

Status addLine(Campaign& campaign, ArmyId army, const ImportedTroop& troop, qint64 firstSequence) {
    if (troop.history.empty())
        return addImportedTroop(campaign, army, troop).map([](TroopId) {});
    const TroopId id =
        campaign.put(Troop{.army = army, .name = troop.name, .stats = troop.stats, .hidden = troop.hidden});
    for (const PastEntry& past : troop.history)
        campaign.put(TroopEntry{.troop = id,
                                .day = past.day,
                                .sequence = firstSequence + past.order,
                                .kind = past.kind,
                                .change = past.change,
                                .note = past.note});
    settleLedger(campaign, id);
    return {};
}

Status addOne(Campaign& campaign, ArmyId army, const ImportRow& row, qint64 firstSequence) {
    if (!row.isHero)
        return army ? addLine(campaign, army, row.troop, firstSequence)
                    : fail(Text::tr("Troops need an army to join."));
    Hero hero = row.hero;
    hero.army = army;
    const auto id = addHero(campaign, hero, row.condition.supplies);
    WL_TRY(id);
    return row.condition.status == HeroStatus::Active ? Status() : setCondition(campaign, *id, row.condition);
}

Status updateHero(Campaign& campaign, HeroId id, const ImportRow& row) {
    Hero hero = heroOn(campaign, id, campaign.today());
    HeroCondition condition = conditionOf(campaign, id, campaign.today());
    const HeroStats& given = row.hero.stats;
    const auto take = [&](ImportField field, auto& own, const auto& theirs) {
        if (row.gives(field))
            own = theirs;
    };
    take(Field::Attack, hero.stats.attack, given.attack);
    take(Field::Pc, hero.stats.pc, given.pc);
    take(Field::Hp, hero.stats.maxHp, given.maxHp);
    take(Field::Hp, hero.stats.tracked, given.tracked);
    // New figures for someone who has died do not heal them.
    if (condition.status != HeroStatus::Dead || row.gives(Field::Status))
        take(Field::Hp, condition.supplies.hp, row.condition.supplies.hp);
    condition.supplies.hp = std::min(condition.supplies.hp, hero.stats.maxHp);
    take(Field::FighterLevel, hero.stats.fighterLevel, given.fighterLevel);
    take(Field::CasterLevel, hero.stats.casterLevel, given.casterLevel);
    take(Field::Int, hero.stats.intelligence, given.intelligence);
    take(Field::Wis, hero.stats.wisdom, given.wisdom);
    take(Field::Cha, hero.stats.charisma, given.charisma);
    take(Field::Slots, hero.stats.maxSlots, given.maxSlots);
    take(Field::Slots, condition.supplies.spellSlots, row.condition.supplies.spellSlots);
    take(Field::Potions, condition.supplies.potions, row.condition.supplies.potions);
    take(Field::Status, condition.status, row.condition.status);
    take(Field::General, hero.general, row.hero.general);
    take(Field::Hidden, hero.hidden, row.hero.hidden);
    take(Field::Notes, hero.notes, row.hero.notes);
    hero.stats.spells = mergedAbilities(hero.stats.spells, given.spells);
    WL_TRY(validate(hero.stats));
    WL_TRY(putHero(campaign, hero, campaign.today()));
    return setCondition(campaign, id, condition);
}

} // namespace

Result<TroopId> addImportedTroop(Campaign& campaign, ArmyId army, const ImportedTroop& troop) {
    auto id = addTroop(campaign, army, {troop.name, troop.count, troop.stats});
    if (id && troop.hidden) {
        Troop line = *campaign.find(*id);
        line.hidden = true;
        campaign.put(line);
    }
    return id;
}

std::vector<HeroId> namesakesOf(const Campaign& campaign, const std::vector<ImportRow>& rows, const QString& army) {
    const auto keyOf = [](const QString& name) { return name.simplified().toCaseFolded(); };
    QHash<QString, std::vector<const Hero*>> unmatched;
    for (const Hero& hero : campaign.heroes())
        if (!hero.retired)
            unmatched[keyOf(hero.name)].push_back(&hero);
    std::vector<HeroId> found(rows.size());
    for (const bool inOwnArmy : {true, false}) {
        for (std::size_t at = 0; at < rows.size(); ++at) {
            const auto heroes =
                rows[at].isHero && !found[at] ? unmatched.find(keyOf(rows[at].name())) : unmatched.end();
            if (heroes == unmatched.end())
                continue;
            const Army* bound = armyNamed(campaign, (army.isEmpty() ? rows[at].army : army).trimmed());
            const auto hero = std::ranges::find_if(
                *heroes, [&](const Hero* each) { return !inOwnArmy || each->army == (bound ? bound->id : ArmyId()); });
            if (hero != heroes->end()) {
                found[at] = (*hero)->id;
                heroes->erase(hero);
            }
        }
    }
    return found;
}

void settlePc(ImportRow& row, const Campaign& campaign, const QString& army) {
    if (const CellMark* mark = row.mark(Field::Pc); !mark || mark->kind != CellMark::Guess)
        return;
    const Army* joined = armyNamed(campaign, (army.isEmpty() ? row.army : army).trimmed());
    const bool namesTheirs = army.isEmpty() && playersFactions(campaign).contains(findFaction(campaign, row.faction));
    row.hero.stats.pc = !hasPlayersFaction(campaign) || (joined ? isPlayersArmy(campaign, joined->id) : namesTheirs);
}

void ImportTotals::add(const ImportRow& row) {
    ++(row.isHero ? heroes : troopLines);
    individuals += row.isHero ? 0 : row.troop.count;
}

QString ImportTotals::toString() const {
    const QString people = QLocale(QLocale::English).toString(individuals);
    const QString troops =
        fill(troopLines == 1 ? Text::tr("%1 troop line (%2 strong)") : Text::tr("%1 troop lines (%2 strong)"),
             troopLines, people);
    QString named = fill(heroes == 1 ? Text::tr("%1 hero") : Text::tr("%1 heroes"), heroes);
    if (updated > 0)
        named = fill(Text::tr("%1 (%2 updated)"), named, updated);
    return heroes == 0 ? troops : troopLines == 0 ? named : fill(Text::tr("%1 and %2"), troops, named);
}

Result<ImportTotals> addRows(Campaign& campaign, std::vector<ImportRow> rows, const QString& army,
                             Namesakes namesakes) {
    if (std::ranges::count(rows, false, &ImportRow::isHero) > limits::troops)
        return fail(fill(Text::tr("One import adds at most %1 troop lines, which is as many as a battle holds. Pick "
                                  "fewer, or add them to the catalogue."),
                         limits::troops));
    if (std::ranges::count(rows, true, &ImportRow::isHero) > limits::campaignHeroes)
        return fail(fill(Text::tr("A campaign holds at most %1 heroes."), limits::campaignHeroes));
    // A ledger that opens a campaign brings its date along, or its later entries would be yet to come.
    Settings settings = campaign.settings();
    if (campaign.troopLedger().isEmpty())
        for (const ImportRow& row : rows)
            for (const PastEntry& past : row.troop.history)
                settings.today = std::max(settings.today, past.day);
    if (settings.today != campaign.today())
        campaign.put(settings);

    // All are settled first, as adding the first PC marks a faction as the players'.
    for (ImportRow& row : rows)
        settlePc(row, campaign, army);
    const qint64 firstSequence = campaign.nextSequence();
    ImportTotals totals;
    const std::vector<HeroId> known =
        namesakes == Namesakes::Update ? namesakesOf(campaign, rows, army) : std::vector<HeroId>(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const ImportRow& row = rows[at];
        if (row.isFaulty())
            return fail(row.name() + ": " + std::ranges::find(row.marks, CellMark::Error, &CellMark::kind)->why);
        const auto id = known[at] ? ArmyId() : armyFor(campaign, row, army);
        WL_TRY(id);
        if (const Status done =
                known[at] ? updateHero(campaign, known[at], row) : addOne(campaign, *id, row, firstSequence);
            !done)
            return fail(row.name() + ": " + done.error().message);
        totals.add(row);
        totals.updated += known[at] ? 1 : 0;
        totals.firstArmy = totals.firstArmy ? totals.firstArmy : *id;
    }
    return totals;
}

} // namespace warledger
