#include "ui/armies/TroopSheet.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Copies.h"
#include "core/campaign/Rosters.h"
#include "core/exchange/roster/Catalogue.h"
#include "core/exchange/roster/TypedLine.h"
#include "core/exchange/roster/Values.h"
#include "ui/widgets/AbilityDialog.h"
#include "ui/widgets/Inputs.h"

#include <QRegularExpression>

#include <algorithm>

namespace warledger {
namespace {

constexpr int kindCount = static_cast<int>(UnitKind::Siege) + 1;

template <class T>
Status assign(std::optional<T>& target, const Result<std::optional<T>>& read) {
    WL_TRY(read);
    target = *read;
    return {};
}

SheetCell statistic(const QString& text, bool typed) {
    return {.text = text,
            .isDefault = !typed,
            .tip = typed ? QString() : Text::tr("An ordinary soldier’s value. Type over it to set your own.")};
}

Result<Count> readHeadcount(const QString& text) {
    const values::Reading<Count> reading = values::readCount(QString(text).replace(QChar(0x2212), '-'));
    if (!reading.value || !reading.doubt.isEmpty())
        return fail(Text::tr("A count must be a whole number, such as 40."));
    WL_TRY(validateCount(*reading.value));
    return *reading.value;
}

} // namespace

QString awayText(const Losses& away) {
    QStringList parts;
    for (const auto& [count, pattern] :
         {std::pair(away.wounded, Text::tr("%1 wounded")), std::pair(away.captured, Text::tr("%1 captured")),
          std::pair(away.scattered, Text::tr("%1 scattered"))})
        if (count > 0)
            parts << fill(pattern, countText(count));
    return parts.join(", ");
}

TroopSheet::TroopSheet(Document& document) : RosterSheet(document) {
    setColumns(columns());
}

std::vector<SheetColumn> TroopSheet::columns() const {
    QStringList kinds;
    for (int kind = 0; kind < kindCount; ++kind)
        kinds << label(static_cast<UnitKind>(kind));
    const bool descending = m_document.campaign().settings().descendingAc;
    const Qt::Alignment right = Qt::AlignRight;
    const Qt::Alignment centre = Qt::AlignHCenter;
    return {
        {tr("Troops"), {}, Qt::AlignLeft, true},
        {tr("Count"), tr("How many are with the army. A change goes into its ledger."), right, true},
        {tr("Away"), tr("Wounded, captured or scattered, and not yet back"), right},
        {tr("Worth"), tr("What one of them counts for in a token battle: militia 0.5, a soldier 1, a veteran 2"), right,
         true},
        {tr("Strength"), tr("Count × worth"), right},
        {tr("Kind"), tr("In a unit battle, the kind decides whom they may attack"), Qt::AlignLeft, true, kinds},
        {tr("AC"), descending ? tr("Descending armour class: lower is better") : tr("Ascending armour class"), right,
         true},
        {tr("HD"), tr("Hit dice of one creature"), right, true},
        {descending ? tr("THAC0") : tr("Attack"), descending ? tr("The roll that hits AC 0") : tr("Attack bonus"),
         right, true},
        {tr("Morale"), tr("In a unit battle, they hold on a morale roll at or under this"), right, true},
        {tr("Unit size"), tr("How many of them make one unit, in a battle that is sized by creature"), right, true},
        {tr("Ranged"), tr("They attack from a distance"), centre, true},
        {tr("Mindless"), tr("They never check morale"), centre, true},
        {tr("Hidden"), tr("Kept off the player screen and the players’ handouts"), centre, true},
        {tr("Abilities"), tr("What they can do in a unit battle, such as “Breath: 2 hits on 2 foes, every 3 rounds”"),
         Qt::AlignLeft, true},
    };
}

std::optional<int> TroopSheet::onOtherScale(std::optional<int> value) const {
    const Settings& settings = m_document.campaign().settings();
    if (!value || !settings.descendingAc)
        return value;
    // Far outside the limits either way, so that it is refused and does not overflow.
    constexpr int beyond = 10 * limits::modifier;
    return flipArmourScale(std::clamp(*value, -beyond, beyond), armourBase(settings.houseRules));
}

SheetRow TroopSheet::rowFor(const RosterLine& line) const {
    const TroopStats& stats = line.troop.stats;
    const Creature creature = stats.creature();
    const bool descending = m_document.campaign().settings().descendingAc;
    const Count away = line.away.total() - line.away.dead;
    SheetCell kind = statistic(label(creature.kind), stats.kind.has_value());
    kind.emblem = emblemOf(creature.kind, line.troop.name);
    kind.value = static_cast<int>(creature.kind);
    return {line.troop.id.value,
            {
                {.text = line.troop.name},
                {.text = countText(line.count), .value = toText(line.count)},
                {.text = away > 0 ? countText(away) : QString(), .tone = Tone::Muted, .tip = awayText(line.away)},
                {.text = toText(stats.worth)},
                {.text = toText(line.strength()), .tone = Tone::Muted},
                kind,
                statistic(toText(*onOtherScale(creature.ac)), stats.ac.has_value()),
                statistic(toText(creature.hd), stats.hd.has_value()),
                statistic(descending ? toText(*onOtherScale(creature.attack)) : signedText(creature.attack),
                          stats.attack.has_value()),
                statistic(toText(creature.morale), stats.morale.has_value()),
                statistic(toText(stats.individualsPerUnit()), stats.unitSize.has_value()),
                {.checked = creature.ranged},
                {.checked = creature.mindless},
                {.checked = line.troop.hidden},
                abilitiesCell(stats.abilities),
            }};
}

void TroopSheet::showRoster(ArmyId army, const ArmyRoster& roster, bool editable) {
    m_army = army;
    setReadOnly(!editable);
    m_values = rosterColumnsOf(m_document.campaign()).troops;
    std::vector<SheetColumn> all = columns();
    for (const auto& value : m_values)
        all.push_back(value.column);
    setColumns(all);
    bringForward(firstValue(), Number + 1);
    std::vector<SheetRow> rows;
    rows.reserve(roster.lines.size());
    for (const RosterLine& line : roster.lines) {
        rows.push_back(rowFor(line));
        for (const auto& value : m_values)
            rows.back().cells.push_back(value.cell({.count = line.count, .stats = line.troop.stats}));
    }
    setRows(std::move(rows));
    setPrompt(editable ? tr("Add troops: type “40 militia” and press Enter") : QString());
}

std::vector<SheetModel::Suggestion> TroopSheet::suggest(const QString& typed) const {
    constexpr std::size_t most = 7;
    static const QRegularExpression counted(R"(^(\d[\d,.]*\s+)?(\D{2,})$)");
    const QRegularExpressionMatch parts = counted.match(typed);
    if (!parts.hasMatch())
        return {};
    std::vector<Suggestion> suggestions;
    for (const TroopType* type : Catalogue::current().suggest(parts.captured(2), most)) {
        const Creature creature = type->stats.creature();
        suggestions.push_back(
            {parts.captured(1) + type->name, fill(tr("worth %1 · %2 · AC %3 · HD %4"), type->stats.worth,
                                                  label(creature.kind), *onOtherScale(creature.ac), creature.hd)});
    }
    return suggestions;
}

SheetModel::Understanding TroopSheet::understand(const QString& typed) const {
    const TypedArmour armour = typedArmourOf(m_document.campaign().settings());
    const auto line = readTypedTroop(typed, Catalogue::current(), armour);
    // Half a line is no mistake yet, and Enter says what is wrong with a whole one.
    return line && std::ranges::any_of(line->row.name(), [](QChar each) { return each.isLetter(); })
               ? Understanding{summaryOf(*line, armour), line->warnings}
               : Understanding();
}

Status TroopSheet::apply(Troop& troop, Column which, const QVariant& value) const {
    const QString text = value.toString().trimmed();
    const QString what = column(which).title;
    const auto converted = [&] { return readWhole(text, what).map([this](auto read) { return onOtherScale(read); }); };
    TroopStats& stats = troop.stats;
    switch (which) {
    case Name: troop.name = text; return validateName(text);
    case Worth:
        return readDecimal(text, what).map([&](auto worth) { stats.worth = worth.value_or(TroopStats().worth); });
    case Kind: stats.kind = text.isEmpty() ? std::nullopt : std::optional(static_cast<UnitKind>(value.toInt())); break;
    case Ac: return assign(stats.ac, converted());
    case Hd: return assign(stats.hd, readDecimal(text, what));
    case Attack: return assign(stats.attack, converted());
    case Morale: return assign(stats.morale, readWhole(text, what));
    case Size: return assign(stats.unitSize, readWhole(text, tr("Unit size")));
    case Ranged: stats.ranged = value.toBool(); break;
    case Mindless: stats.mindless = value.toBool(); break;
    case Hidden: troop.hidden = value.toBool(); break;
    case Tricks: return readAbilities(text).map([&](const Abilities& read) { stats.abilities = read; });
    case Number:
    case Away:
    case Strength: break;
    }
    return {};
}

Status TroopSheet::editRow(Campaign& campaign, qint64 id, int column, const QVariant& value) const {
    Troop troop = *campaign.find(TroopId{id});
    if (column == Number)
        return readHeadcount(value.toString()).and_then([&](Count count) {
            return setCount(campaign, troop.id, count);
        });
    if (column >= firstValue()) {
        BattleTroop line{.stats = troop.stats};
        WL_TRY(m_values[static_cast<std::size_t>(column - firstValue())].edit(line, value));
        troop.stats = line.stats;
    } else {
        WL_TRY(apply(troop, static_cast<Column>(column), value));
    }
    WL_TRY(validate(troop.stats));
    campaign.put(troop);
    return {};
}

void TroopSheet::askForAbilities(TroopId troop, QWidget* parent) {
    const Troop line = *m_document.campaign().find(troop);
    const TroopType* type = Catalogue::current().nearest(line.name);
    const auto store = [this, line](const Abilities& abilities) {
        return m_document.change(fill(tr("Change %1"), line.name), [&](Campaign& campaign) {
            return editRow(campaign, line.id.value, Tricks, shortForm(abilities));
        });
    };
    (new AbilityDialog(line.name, AbilityOwner::Troops, line.stats.abilities,
                       type ? type->stats.abilities : Abilities(), store, parent))
        ->open();
}

void TroopSheet::takeCatalogueAbilities() {
    const Status done = m_document.change(tr("Take the catalogue's abilities"), [&](Campaign& campaign) -> Status {
        bool isAny = false;
        for (const qint64 id : selectedIds()) {
            const Troop& troop = *campaign.find(TroopId{id});
            const TroopType* type = Catalogue::current().nearest(troop.name);
            isAny = isAny || (type && !type->stats.abilities.empty());
            if (type)
                WL_TRY(editRow(campaign, id, Tricks,
                               shortForm(mergedAbilities(type->stats.abilities, troop.stats.abilities))));
        }
        return isAny ? Status() : fail(tr("The catalogue has no abilities for the selected troops."));
    });
    emit answered(done ? QString() : done.error().message);
}

Result<qint64> TroopSheet::duplicateRow(Campaign& campaign, qint64 id) const {
    return duplicate(campaign, TroopId{id}).map([](TroopId made) { return made.value; });
}

Status TroopSheet::reorderRows(Campaign& campaign, const Ids& ids) const {
    return reorder(campaign, keysOf<TroopId>(ids));
}

Status TroopSheet::add(const QString& line) {
    const auto read = readTypedTroop(line, Catalogue::current(), typedArmourOf(m_document.campaign().settings()));
    WL_TRY(read);
    ImportedTroop troop = read->row.troop;
    if (const TroopType* type = Catalogue::current().find(troop.name); type && type->name.toLower() == troop.name)
        troop.name = type->name;
    WL_TRY(m_document.make(fill(tr("Add %1"), troop.name),
                           [&](Campaign& campaign) { return addImportedTroop(campaign, m_army, troop); }));
    return {};
}

} // namespace warledger
