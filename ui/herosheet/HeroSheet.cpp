#include "ui/herosheet/HeroSheet.h"

#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Copies.h"
#include "core/campaign/Document.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/exchange/roster/TypedLine.h"
#include "core/view/Words.h"
#include "ui/import/Exchange.h"
#include "ui/widgets/AbilityDialog.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"
#include "ui/workspace/Removal.h"

#include <QAction>
#include <QRegularExpression>

#include <algorithm>

namespace warledger {
namespace {

/// "4/3/1", or with `levels` padded to that many.
QString slotsText(const SpellSlots& spellSlots, const SpellSlots& levels) {
    QStringList parts;
    for (std::size_t level = 0; level < spellSlots.size(); ++level)
        if (std::any_of(levels.begin() + level, levels.end(), [](int count) { return count > 0; }))
            parts << toText(spellSlots[level]);
    return parts.join('/');
}

Result<SpellSlots> readSlots(const QString& text) {
    static const QRegularExpression separator(R"([/,\s]+)");
    const QStringList parts = text.split(separator, Qt::SkipEmptyParts);
    SpellSlots spellSlots{};
    bool good = std::cmp_less_equal(parts.size(), spellSlots.size());
    for (qsizetype level = 0; good && level < parts.size(); ++level)
        spellSlots[level] = parts[level].toInt(&good);
    if (!good)
        return fail(Text::tr("Type spell slots from level 1 up, as 4/3/2. For some spent, type 1/3/0 of 4/3/2."));
    return spellSlots;
}

/// "4/3/2" sets the slots in full, and "1/3/0 of 4/3/2" those that are left too.
Status applySlots(Hero& hero, HeroCondition& condition, const QString& text) {
    const QString of = Text::tr("of");
    const Result<SpellSlots> left = readSlots(text.section(of, 0, 0));
    const Result<SpellSlots> full = text.contains(of) ? readSlots(text.section(of, 1)) : left;
    WL_TRY(left);
    WL_TRY(full);
    hero.stats.maxSlots = *full;
    condition.supplies.spellSlots = *left;
    return {};
}

/// The hero keeps the wounds, short of falling from them.
void applyMaxHp(Hero& hero, HeroCondition& condition, std::optional<int> maxHp) {
    const int wounds = hero.stats.tracked ? hero.stats.maxHp - condition.supplies.hp : 0;
    hero.stats.tracked = maxHp.has_value();
    hero.stats.maxHp = maxHp.value_or(hero.stats.maxHp);
    if (condition.supplies.hp > 0 && hero.stats.maxHp > 0)
        condition.supplies.hp = maxHp ? std::max(hero.stats.maxHp - wounds, 1) : hero.stats.maxHp;
}

SheetCell figure(int value, bool isSigned) {
    return {.text = value == 0 ? QString() : isSigned ? signedText(value) : toText(value)};
}

} // namespace

HeroSheet::HeroSheet(Document& document) : RosterSheet(document) {
    setColumns(columns());
}

std::vector<SheetColumn> HeroSheet::columns() const {
    QStringList armies;
    for (const ArmyId army : m_armies)
        armies << (army ? m_document.campaign().nameOf(army) : tr("No army"));
    const QStringList statuses{label(HeroStatus::Active), label(HeroStatus::Captured), label(HeroStatus::Dead)};
    const Qt::Alignment right = Qt::AlignRight;
    const Qt::Alignment centre = Qt::AlignHCenter;
    return {
        {tr("Hero"), {}, Qt::AlignLeft, true},
        {tr("Attack"), tr("Attack bonus"), right, true},
        {tr("Full hp"), tr("Leave it empty for a PC whose hit points stay on the player’s own sheet"), right, true},
        {tr("Hp now"), tr("The hit points that the hero has left today"), right, true},
        {tr("PC"), tr("A player’s character, whose dice the table rolls"), centre, true},
        {tr("General"), tr("Takes command of the army in battle, unless you pick another"), centre, true},
        {tr("Fighter level"), tr("Levels as a fighter. A general adds half of them to the roll in a token battle"),
         right, true},
        {tr("Int"), tr("Intelligence modifier, such as +1"), right, true},
        {tr("Wis"), tr("Wisdom modifier, such as +1"), right, true},
        {tr("Cha"), tr("Charisma modifier, such as +1"), right, true},
        {tr("Potions"), tr("Healing potions"), right, true},
        {tr("Caster"), tr("Caster level, for spells in a unit battle"), right, true},
        {tr("Slots"),
         tr("Spell slots, for spells in a unit battle. From level 1 up, as 4/3/2, or with some spent as 1/3/0 of "
            "4/3/2"),
         Qt::AlignLeft, true},
        {tr("Status"), {}, Qt::AlignLeft, true, statuses},
        {tr("Army"), {}, Qt::AlignLeft, true, armies},
        {tr("Hidden"), tr("Kept off the player screen and the players’ handouts"), centre, true},
        {tr("Spells"), tr("Those kept ready for unit battles, such as “Fireball: 2 hits, level 3”"), Qt::AlignLeft,
         true},
    };
}

SheetRow HeroSheet::rowFor(const Hero& hero, Day day) const {
    const Campaign& campaign = m_document.campaign();
    const HeroStats& stats = hero.stats;
    const auto [supplies, status] = conditionOf(campaign, hero.id, day);
    const Army* army = campaign.find(hero.army);
    const SheetCell untracked{.text = supplies.hp > 0 ? "–" : tr("down"),
                              .isDefault = true,
                              .value = QString(),
                              .tip = tr("Not tracked: you say when this hero falls. Type the full hp to track them.")};
    const QString fullSlots = slotsText(stats.maxSlots, stats.maxSlots);
    const bool present = status == HeroStatus::Active && !hero.retired;
    return {hero.id.value,
            {
                {.text = hero.name, .tone = present ? Tone::Ink : Tone::Muted, .emblem = emblemOf(hero)},
                {.text = signedText(stats.attack)},
                stats.tracked ? SheetCell{.text = toText(stats.maxHp)} : untracked,
                stats.tracked ? SheetCell{.text = toText(supplies.hp),
                                          .tone = supplies.hp < stats.maxHp ? Tone::Danger : Tone::Ink}
                              : untracked,
                {.checked = stats.pc},
                {.checked = hero.general},
                figure(stats.fighterLevel, false),
                figure(stats.intelligence, true),
                figure(stats.wisdom, true),
                figure(stats.charisma, true),
                figure(supplies.potions, false),
                figure(stats.casterLevel, false),
                {.text = supplies.spellSlots == stats.maxSlots
                             ? fullSlots
                             : slotsText(supplies.spellSlots, stats.maxSlots) + ' ' + Text::tr("of") + ' ' + fullSlots},
                {.text = hero.retired && status == HeroStatus::Active ? tr("Retired") : label(status),
                 .tone = status == HeroStatus::Active ? Tone::Muted : Tone::Danger,
                 .value = static_cast<int>(status)},
                {.text = army ? army->name : QString(),
                 .value = static_cast<int>(std::find(m_armies.begin(), m_armies.end(), hero.army) - m_armies.begin()),
                 .swatch = army ? QColor(army->colour) : QColor(),
                 .tip = army ? army->name : QString()},
                {.checked = hero.hidden},
                abilitiesCell(stats.spells),
            }};
}

void HeroSheet::showHeroes(std::vector<const Hero*> heroes, ArmyId army, Day day, bool editable) {
    std::ranges::sort(heroes, {}, &Hero::rank);
    m_army = army;
    m_armies = {ArmyId()};
    const Campaign& campaign = m_document.campaign();
    for (const Army& choice : campaign.armies())
        if (!isRetired(campaign, choice.id, day) || !heroesOn(campaign, choice.id, day).empty())
            m_armies.push_back(choice.id);
    setReadOnly(!editable);
    m_values = rosterColumnsOf(m_document.campaign()).heroes;
    std::vector<SheetColumn> all = columns();
    for (const auto& value : m_values)
        all.push_back(value.column);
    setColumns(all);
    bringForward(firstValue(), Name + 1);
    std::vector<SheetRow> rows;
    rows.reserve(heroes.size());
    for (const Hero* hero : heroes) {
        rows.push_back(rowFor(heroOn(campaign, hero->id, day), day));
        for (const auto& value : m_values)
            rows.back().cells.push_back(value.cell(battleHeroOf(campaign, hero->id, FirstSide, day)));
    }
    emit shown(std::ranges::any_of(rows, [](const SheetRow& row) { return !row.cells[Spells].text.isEmpty(); }));
    setRows(std::move(rows));
    setPrompt(editable ? tr("Add a hero: type a name, attack bonus and hp, as “Leif +4 24”") : QString());
}

Status HeroSheet::apply(Hero& hero, HeroCondition& condition, Column which, const QVariant& value) const {
    const QString text = value.toString().trimmed();
    const auto number = [&](int& target, const QString& what) {
        return readWhole(text, what).map([&](std::optional<int> read) { target = read.value_or(0); });
    };
    const auto modifier = [&](int& target, const QString& what) -> Status {
        constexpr int highestUsual = 5;
        WL_TRY(number(target, what));
        if (target > highestUsual && !text.startsWith('+'))
            return fail(fill(
                tr("Type the modifier, such as +1, and not the score. If it really is that high, type +%1."), target));
        return {};
    };
    HeroStats& stats = hero.stats;
    switch (which) {
    case Name: hero.name = text; return validateName(text);
    case Attack: return number(stats.attack, tr("The attack bonus"));
    case MaxHp: return readWhole(text, tr("Full hp")).map([&](auto hp) { applyMaxHp(hero, condition, hp); });
    case Hp:
        return readWhole(text, tr("Hit points")).map([&](std::optional<int> hp) {
            if (!stats.tracked && hp > 0)
                applyMaxHp(hero, condition, hp);
            condition.supplies.hp = hp.value_or(stats.maxHp);
        });
    case Pc: stats.pc = value.toBool(); break;
    case General: hero.general = value.toBool(); break;
    case Level: return number(stats.fighterLevel, tr("The fighter level"));
    case Intelligence: return modifier(stats.intelligence, tr("The Int modifier"));
    case Wisdom: return modifier(stats.wisdom, tr("The Wis modifier"));
    case Charisma: return modifier(stats.charisma, tr("The Cha modifier"));
    case Potions: return number(condition.supplies.potions, tr("Potions"));
    case Caster: return number(stats.casterLevel, tr("The caster level"));
    case SpellSlotsLeft: return applySlots(hero, condition, text);
    case Standing: condition.status = static_cast<HeroStatus>(value.toInt()); break;
    case Serves: hero.army = m_armies.at(value.toInt()); break;
    case Hidden: hero.hidden = value.toBool(); break;
    case Spells:
        return readAbilities(text, AbilityOwner::Hero).map([&](const Abilities& read) { stats.spells = read; });
    }
    return {};
}

Status HeroSheet::editRow(Campaign& campaign, qint64 id, int column, const QVariant& value) const {
    const Day today = campaign.today();
    Hero hero = heroOn(campaign, {id}, today);
    HeroCondition condition = conditionOf(campaign, hero.id, today);
    if (column >= firstValue()) {
        BattleHero fighter{.stats = hero.stats};
        WL_TRY(m_values[static_cast<std::size_t>(column - firstValue())].edit(fighter, value));
        hero.stats = fighter.stats;
    } else {
        WL_TRY(apply(hero, condition, static_cast<Column>(column), value));
    }
    WL_TRY(validate(hero.stats));
    WL_TRY(validate(condition.supplies, hero.stats));
    WL_TRY(putHero(campaign, hero, today));
    return conditionOf(campaign, hero.id, today) == condition ? Status() : setCondition(campaign, hero.id, condition);
}

void HeroSheet::askForSpells(HeroId hero, QWidget* parent) {
    const Hero now = heroOn(m_document.campaign(), hero, m_document.campaign().today());
    const auto store = [this, now](const Abilities& spells) {
        return m_document.change(fill(tr("Change %1"), now.name), [&](Campaign& campaign) {
            return editRow(campaign, now.id.value, Spells, shortForm(spells));
        });
    };
    (new AbilityDialog(now.name, AbilityOwner::Hero, now.stats.spells, {}, store, parent))->open();
}

Result<qint64> HeroSheet::duplicateRow(Campaign& campaign, qint64 id) const {
    return duplicate(campaign, HeroId{id}).map([](HeroId made) { return made.value; });
}

Status HeroSheet::reorderRows(Campaign& campaign, const Ids& ids) const {
    return reorder(campaign, keysOf<HeroId>(ids));
}

SheetModel::Understanding HeroSheet::understand(const QString& typed) const {
    const TypedArmour armour = typedArmourOf(m_document.campaign().settings());
    const auto line = readTypedHero(typed, armour);
    if (!line)
        return {};
    const bool isUnsaid = !line->row.hero.stats.pc && !line->row.gives(ImportField::Pc);
    return {dotted({summaryOf(*line, armour), isUnsaid ? tr("an NPC, unless you add “pc”") : QString()}),
            line->warnings};
}

Status HeroSheet::add(const QString& line) {
    const auto read = readTypedHero(line, typedArmourOf(m_document.campaign().settings()));
    WL_TRY(read);
    Hero hero = read->row.hero;
    hero.army = m_army;
    const Result<HeroId> id = m_document.make(fill(tr("Add %1"), hero.name), [&](Campaign& campaign) {
        return addHero(campaign, hero, read->row.condition.supplies);
    });
    WL_TRY(id);
    emit added(*id, read->row.gives(ImportField::Attack));
    return {};
}

SheetView* makeHeroView(HeroSheet* sheet, Workspace& workspace) {
    auto* view = named(new SheetView(sheet, TableUse::Editing), "heroes", HeroSheet::tr("Heroes"));
    sheet->equip(view);
    QObject::connect(sheet, &HeroSheet::added, view, [view](HeroId hero, bool complete) {
        if (!complete)
            view->continueAt(hero.value, HeroSheet::Attack);
    });
    QObject::connect(view, &SheetView::tablePasted, view, [&workspace] { pasteRoster(workspace); });
    QObject::connect(sheet, &HeroSheet::shown, view,
                     [view](bool hasSpells) { view->setColumnHidden(HeroSheet::Spells, !hasSpells); });
    view->addAction(HeroSheet::tr("S&pells…"), view,
                    [view, sheet] {
                        if (view->currentId() != 0 && !sheet->isReadOnly())
                            sheet->askForSpells({view->currentId()}, view);
                    })
        ->setObjectName("heroSpells");
    auto* action = new QAction(theme::icon("remove"), HeroSheet::tr("Remove or retire"), view);
    action->setObjectName("removeHero");
    action->setEnabled(false);
    view->addAction(action);
    QObject::connect(view, &SheetView::currentIdChanged, action, [action](qint64 id) { action->setEnabled(id != 0); });
    QObject::connect(view, &SheetView::removalRequested, action, &QAction::trigger);
    QObject::connect(action, &QAction::triggered, view, [view, &workspace] {
        const HeroId hero{view->currentId()};
        if (!hero || !view->currentIndex().siblingAtColumn(0).flags().testFlag(Qt::ItemIsEditable))
            return;
        removeWithNotice(workspace, workspace.campaign().nameOf(hero), hasHistory(workspace.campaign(), hero),
                         [hero](Campaign& campaign) { return removeHero(campaign, hero); });
    });
    return view;
}

} // namespace warledger
