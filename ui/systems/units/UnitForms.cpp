#include "ui/systems/units/UnitForms.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Document.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Reveal.h"
#include "core/campaign/war/Lives.h"
#include "core/systems/units/AbilityChoices.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/systems/units/UnitText.h"
#include "ui/widgets/Controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>

namespace warledger {

namespace {

constexpr std::array<Modified, 3> spellModifies{Modified::Attack, UnitModified::Armour, Modified::Morale};

using action::SpellEffect;

QComboBox* addUnits(OverruleDialog& dialog, const Battle& battle, const QString& caption, bool onFieldOnly,
                    std::optional<UnitIx> chosen) {
    QComboBox* box = dialog.addChoice(caption, "unit");
    for (UnitIx unit; unit < battle.forces().units.size(); ++unit) {
        const units::UnitState& state = unitState(battle)->units[unit];
        if (onFieldOnly && !state.isOnField())
            continue;
        box->addItem(swatchIcon(sideColour(battle, state.side)),
                     fill("%1 (%2)", battle.forces().units[unit].name, hitDiceText(state)), uint{unit.value});
        if (unit == chosen)
            box->setCurrentIndex(box->count() - 1);
    }
    return box;
}

UnitIx unitIn(const QComboBox* box) {
    return UnitIx(box->currentData().toUInt());
}

QString slotsText(const SpellSlots& left) {
    QStringList levels;
    for (std::size_t level = 0; level < left.size(); ++level)
        if (left[level] > 0)
            levels << fill(Text::tr("%1 of level %2"), left[level], level + 1);
    return levels.isEmpty() ? Text::tr("none") : levels.join(", ");
}

class SpellDialog : public OverruleDialog {
    Q_DECLARE_TR_FUNCTIONS(SpellDialog)

public:
    SpellDialog(BattleSession& session, QWidget* parent, std::optional<UnitIx> target, bool picked);

private:
    void addCasters(std::optional<UnitIx> target);
    /// Moves to a target that suits the effect, until the GM has picked one.
    void suggestTarget();
    action::Cast spell() const;
    void showCost();
    /// Offers the spells that the casters know, above the form that each of them fills in.
    void addKnownSpells();
    void showSpell(const action::Cast& cast);
    /// The caster as the campaign has them today, if they are of the campaign.
    std::optional<Hero> learner() const;
    Status cast();

    BattleSession& m_session;
    const Battle& m_battle;
    std::optional<UnitIx> m_aimedAt;
    bool m_picked = false;
    QLineEdit* m_name = addText(tr("Name"), "spellName", tr("Fireball, dragon's breath…"));
    QComboBox* m_caster = addChoice(tr("Caster"), "caster");
    QSpinBox* m_level = addNumber(tr("Spell level"), "spellLevel", 1, static_cast<int>(SpellSlots().size()), 1);
    QComboBox* m_target;
    QComboBox* m_effect;
    QComboBox* m_what;
    QSpinBox* m_amount;
    QSpinBox* m_rounds;
    PlainLabel* m_cost = makeHint({});
    QCheckBox* m_overrule;
    QCheckBox* m_remember;
};

SpellDialog::SpellDialog(BattleSession& session, QWidget* parent, std::optional<UnitIx> target, bool picked)
    : OverruleDialog(tr("Spell or ability"), tr("Cast"), session, parent), m_session(session),
      m_battle(session.battle()), m_aimedAt(target), m_picked(picked) {
    m_name->setMaxLength(limits::nameLength);
    addCasters(target);
    m_effect = addChoice(tr("Effect"), "effect");
    for (qsizetype effect = 0; effect < enumKeys<SpellEffect>().size(); ++effect)
        m_effect->addItem(label(static_cast<SpellEffect>(effect)));
    m_target = addUnits(*this, m_battle, tr("Target"), true, target);
    m_what = addChoice(tr("To"), "modified");
    for (const Modified what : spellModifies)
        m_what->addItem(label(what));
    m_amount = addNumber(tr("Amount"), "amount", 1, limits::stackHitDice, 1);
    m_rounds = addNumber(tr("Rounds"), "rounds", 0, limits::rounds, 3);
    m_rounds->setSpecialValueText(tr("The rest of the battle"));
    m_cost->setObjectName("spellCost");
    m_cost->setMinimumHeight(theme::em(4));
    m_cost->setAlignment(Qt::AlignTop);
    form()->addRow(m_cost);
    m_overrule = addSwitch(tr("Overrule the caster's level and slots"), "overruleCaster");
    m_remember = addSwitch(tr("Remember this spell for later battles"), "rememberSpell");
    m_remember->setChecked(true);

    for (QComboBox* choice : {m_caster, m_target, m_effect})
        follow(choice, [this] { showCost(); });
    connect(m_level, &QSpinBox::valueChanged, this, &SpellDialog::showCost);
    for (QComboBox* choice : {m_caster, m_effect})
        follow(choice, [this] { suggestTarget(); });
    connect(m_amount, &QSpinBox::valueChanged, this, &SpellDialog::suggestTarget);
    connect(m_target, &QComboBox::currentIndexChanged, this, [this] { m_picked = true; });
    addKnownSpells();
    askToRun([this] { return cast(); });
}

void SpellDialog::addKnownSpells() {
    const Campaign& campaign = m_session.document().campaign();
    std::vector<action::Cast> casts;
    QComboBox* known = addChoice(tr("Known spell"), "knownSpell");
    const QFormLayout::TakeRowResult row = form()->takeRow(known);
    form()->insertRow(0, row.labelItem->widget(), known);
    delete row.labelItem;
    delete row.fieldItem;
    setTabOrder(m_name, known);
    setTabOrder(known, m_name);
    int proposed = 0;
    for (int each = 0; m_caster->itemData(each).isValid(); ++each) {
        const HeroIx caster(m_caster->itemData(each).toUInt());
        const BattleHero& hero = m_battle.forces().heroes[caster];
        const Abilities today =
            campaign.find(hero.origin) ? heroOn(campaign, hero.origin, campaign.today()).stats.spells : Abilities();
        const int first = known->count();
        for (const Ability& one : mergedAbilities(today, knownSpells(m_battle, caster))) {
            casts.push_back(castOf(one, caster, {}));
            known->addItem(m_caster->itemIcon(each), fill("%1 (%2)", shortForm(one), hero.name));
            proposed = each == m_caster->currentIndex() ? first : proposed;
        }
    }
    form()->setRowVisible(known, !casts.empty());
    if (casts.empty())
        return known->setFocusPolicy(Qt::NoFocus);
    known->addItem(tr("Another"));
    known->setCurrentIndex(proposed);
    follow(known, [this, known, casts] {
        const auto chosen = static_cast<std::size_t>(known->currentIndex());
        chosen < casts.size() ? showSpell(casts[chosen]) : m_name->clear();
    });
}

void SpellDialog::showSpell(const action::Cast& cast) {
    m_name->setText(cast.name);
    m_caster->setCurrentIndex(m_caster->findData(uint{cast.caster->value}));
    m_level->setValue(cast.level);
    m_effect->setCurrentIndex(static_cast<int>(cast.effect));
    m_what->setCurrentIndex(static_cast<int>(std::ranges::find(spellModifies, cast.what) - spellModifies.begin()));
    m_amount->setValue(cast.amount);
    m_rounds->setValue(cast.rounds.value_or(0));
}

std::optional<Hero> SpellDialog::learner() const {
    const Campaign& campaign = m_session.document().campaign();
    const std::optional<HeroIx> caster = spell().caster;
    const HeroId hero = caster ? m_battle.forces().heroes[*caster].origin : HeroId();
    return campaign.find(hero) ? std::optional(heroOn(campaign, hero, campaign.today())) : std::nullopt;
}

Status SpellDialog::cast() {
    const action::Cast cast = spell();
    WL_TRY(m_battle.check(cast));
    std::optional<Hero> hero =
        m_remember->isChecked() && !m_name->text().trimmed().isEmpty() ? learner() : std::nullopt;
    // It is remembered first, so that the next undo takes back the cast.
    if (hero && std::ranges::count(hero->stats.spells, spellOf(cast)) == 0) {
        hero->stats.spells = mergedAbilities(hero->stats.spells, {spellOf(cast)});
        WL_TRY(validate(hero->stats));
        WL_TRY(m_session.document().change(fill(tr("Remember %1"), cast.name), [&](Campaign& campaign) {
            return putHero(campaign, *hero, campaign.today());
        }));
    }
    return m_session.act(cast);
}

void SpellDialog::addCasters(std::optional<UnitIx> target) {
    std::optional<int> firstFoe;
    const std::vector<BattleHero>& heroes = m_battle.forces().heroes;
    for (HeroIx hero; hero < heroes.size(); ++hero) {
        const HeroStats& stats = heroes[hero].stats;
        if (stats.casterLevel == 0 && stats.maxSlots == SpellSlots() && stats.spells.empty())
            continue;
        if (!firstFoe && target && m_battle.forces().units[*target].side != heroes[hero].side)
            firstFoe = m_caster->count();
        m_caster->addItem(swatchIcon(sideColour(m_battle, heroes[hero].side)),
                          fill(tr("%1, level %2"), heroes[hero].name, stats.casterLevel), uint{hero.value});
    }
    m_caster->addItem(tr("Nobody: a creature's special ability"));
    m_caster->setCurrentIndex(firstFoe.value_or(0));
}

void SpellDialog::suggestTarget() {
    if (m_picked)
        return;
    const action::Cast cast = spell();
    const Side side = cast.caster ? m_battle.forces().heroes[*cast.caster].side : unitState(m_battle)->turn;
    if (const std::optional<UnitIx> likely = likelyTarget(m_battle, side, cast.effect, cast.amount, m_aimedAt))
        m_target->setCurrentIndex(m_target->findData(uint{likely->value}));
    m_picked = false;
}

action::Cast SpellDialog::spell() const {
    action::Cast cast{.name = m_name->text().trimmed(),
                      .level = m_level->value(),
                      .target = unitIn(m_target),
                      .effect = static_cast<SpellEffect>(m_effect->currentIndex())};
    if (m_caster->currentData().isValid()) {
        cast.caster = HeroIx(m_caster->currentData().toUInt());
        cast.overrule = m_overrule->isChecked();
    }
    if (cast.name.isEmpty())
        cast.name = cast.caster ? tr("A spell") : tr("A special ability");
    if (cast.effect == SpellEffect::Hits || cast.effect == SpellEffect::Restore || cast.effect == SpellEffect::Modifier)
        cast.amount = m_amount->value();
    if (cast.effect == SpellEffect::Modifier) {
        cast.what = spellModifies.at(static_cast<std::size_t>(m_what->currentIndex()));
        cast.rounds = m_rounds->value() > 0 ? std::optional(m_rounds->value()) : std::nullopt;
    }
    return cast;
}

void SpellDialog::showCost() {
    const action::Cast cast = spell();
    const bool modifier = cast.effect == SpellEffect::Modifier;
    form()->setRowVisible(m_level, cast.caster.has_value());
    form()->setRowVisible(m_overrule, cast.caster.has_value());
    form()->setRowVisible(m_remember, learner().has_value());
    form()->setRowVisible(m_what, modifier);
    form()->setRowVisible(m_rounds, modifier);
    form()->setRowVisible(m_amount,
                          modifier || cast.effect == SpellEffect::Hits || cast.effect == SpellEffect::Restore);
    m_amount->setRange(modifier ? -limits::modifier : 1, modifier ? limits::modifier : limits::stackHitDice);
    if (!cast.caster) {
        const QString ability = tr("You judge what an ability does. It costs no slots, and no unit's turn.");
        m_cost->setText(m_caster->count() > 1 ? ability
                                              : ability + ' ' + tr("No hero in this battle has a caster level."));
        return;
    }
    const int cost = spellCost(m_battle, cast.target);
    const QString price = cost == 1 ? fill(tr("It costs 1 slot of level %1 or higher."), cast.level)
                                    : fill(tr("It costs %1 slots of level %2 or higher, one for each HD that the "
                                              "target has left."),
                                           cost, cast.level);
    m_cost->setText(fill(tr("%1 Slots left: %2."), price, slotsText(m_battle.suppliesOf(*cast.caster).spellSlots)));
}

/// Its lines, and their armies where those are hidden too.
void revealOnRosters(BattleSession& session, UnitIx which) {
    const Forces& forces = session.battle().forces();
    Forces own;
    for (const UnitShare& share : forces.units[which].shares)
        own.troops.push_back(forces.troops[share.troop]);
    session.tell(session.document().change(
        fill(Text::tr("Reveal %1"), forces.units[which].name), [&](Campaign& campaign) -> Status {
            for (auto left = rosterSecrets(campaign, own); !left.empty(); left = rosterSecrets(campaign, own))
                WL_TRY(reveal(campaign, left.front()));
            return {};
        }));
}

void addChoice(QMenu& menu, BattleSession& session, const QString& text, const QString& name, const Action& choice) {
    addOverruling(menu, text, name, [&session, choice] {
        session.tell(session.act(choice));
    })->setEnabled(session.battle().check(choice).has_value());
}

} // namespace

void askForSpell(BattleSession& session, QWidget* parent, std::optional<UnitIx> target, bool picked) {
    new SpellDialog(session, parent, target, picked);
}

void askToWithdraw(BattleSession& session, QWidget* parent) {
    auto* dialog = new OverruleDialog(Text::tr("Order a withdrawal"), Text::tr("Withdraw"), session, parent);
    dialog->addHint(Text::tr("The side leaves the field at once, and loses the battle with no more casualties."));
    QComboBox* side = dialog->addSides();
    dialog->ask([side] { return action::Withdraw{sideIn(side)}; });
}

void askToSetUnit(BattleSession& session, QWidget* parent, UnitIx unit) {
    auto* dialog = new OverruleDialog(Text::tr("Set a unit's hits and state"), Text::tr("Set"), session, parent);
    QComboBox* units = addUnits(*dialog, session.battle(), Text::tr("Unit"), false, unit);
    QSpinBox* hits = dialog->addNumber(Text::tr("Hits taken"), "hits", 0, 2 * limits::stackHitDice);
    QComboBox* condition = dialog->addChoice(Text::tr("State"), "condition");
    for (qsizetype each = 0; each < enumKeys<UnitCondition>().size(); ++each)
        condition->addItem(label(static_cast<UnitCondition>(each)));
    dialog->follow(units, [=, &session] {
        const units::UnitState& now = unitState(session.battle())->units[unitIn(units)];
        hits->setValue(now.hits);
        condition->setCurrentIndex(static_cast<int>(now.condition));
    });
    dialog->ask([=] {
        return action::SetUnit{unitIn(units), hits->value(), static_cast<UnitCondition>(condition->currentIndex())};
    });
}

void addSecrecyChoice(QMenu& menu, BattleSession& session, UnitIx unit, const QString& text) {
    const BattleUnit& now = session.battle().forces().units[unit];
    const bool byRoster = rosterHides(session.document().campaign(), session.battle().forces(), unit);
    const auto toggle = [&session, unit, byRoster, hide = !now.hidden, name = now.name] {
        if (byRoster)
            return revealOnRosters(session, unit);
        const action::Note note{fill(hide ? Text::tr("%1 passed out of sight.") : Text::tr("%1 came into view."), name),
                                hide};
        session.tell(session.change([&](Battle& battle) { return battle.act({action::HideUnit{unit, hide}, note}); }));
    };
    QAction* tick =
        menu.addAction(menuText(byRoster ? fill(Text::tr("%1 (on its roster)"), text) : text), &session, toggle);
    tick->setObjectName("hideUnit." + toText(unit.value));
    tick->setCheckable(true);
    tick->setChecked(now.hidden || byRoster);
}

QString commanderText(const Battle& battle, Side side) {
    const units::SideState& ours = unitState(battle)->sides[side];
    const QString name = ours.commander ? battle.forces().heroes[*ours.commander].name : Text::tr("Commander");
    switch (ours.commanderStatus) {
    case CommanderStatus::Fallen: return fill(Text::tr("%1 has fallen"), name);
    case CommanderStatus::Left: return fill(Text::tr("%1 has left the field"), name);
    case CommanderStatus::OnField: break;
    }
    return fill(Text::tr("%1: morale %2"), name, signedText(ours.charisma));
}

void addCommanderChoices(QMenu& menu, BattleSession& session, Side side) {
    const auto add = [&](const QString& text, CommanderStatus status) {
        addChoice(menu, session, text, fill("commander%1.%2", side + 1, enumKey(status)),
                  action::SetCommander{side, status});
    };
    add(Text::tr("The commander falls"), CommanderStatus::Fallen);
    add(Text::tr("The commander leaves the field"), CommanderStatus::Left);
    add(Text::tr("The commander is back"), CommanderStatus::OnField);
    menu.addSeparator();
    const std::vector<BattleHero>& heroes = session.battle().forces().heroes;
    for (HeroIx hero; hero < heroes.size(); ++hero) {
        if (heroes[hero].side == side && hero != unitState(session.battle())->sides[side].commander)
            addChoice(menu, session, menuText(fill(Text::tr("%1 takes command"), heroes[hero].name)),
                      "appoint." + toText(hero.value), action::Appoint{hero});
    }
    menu.addSeparator();
    addChoice(menu, session, Text::tr("The side withdraws, and loses the battle"), "withdraw" + toText(side + 1),
              action::Withdraw{side});
}

void addLeaderChoices(QMenu& menu, BattleSession& session, UnitIx unit) {
    const Battle& battle = session.battle();
    const std::optional<HeroIx> leader = unitState(battle)->units[unit].leader;
    for (HeroIx hero; hero < battle.forces().heroes.size(); ++hero) {
        const BattleHero& who = battle.forces().heroes[hero];
        if (who.side != battle.forces().units[unit].side)
            continue;
        if (hero == leader)
            addChoice(menu, session, menuText(fill(Text::tr("%1 no longer leads it"), who.name)), "lead.nobody",
                      action::Lead{unit});
        else
            addChoice(menu, session, menuText(fill(Text::tr("%1 leads it"), who.name)), "lead." + toText(hero.value),
                      action::Lead{unit, hero});
    }
}

} // namespace warledger
