// What set-up asks of a side under a rule set: its own values, its troops' and its heroes'.

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/war/Lives.h"
#include "ui/setup/FormParts.h"
#include "ui/setup/SideRules.h"
#include "ui/systems/custom/NamedRows.h"
#include "ui/systems/custom/SystemUi.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/Labels.h"
#include "ui/widgets/TabOrder.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

namespace warledger::custom {
namespace {

class SideValues : public SideRules {
public:
    SideValues(Plan& plan, Side side)
        : SideRules(id, plan, side), m_fields(new FlowLayout),
          m_troops(named(new NamedRows(std::bind_front(&SideValues::editTroop, this)), sideKey("troopValues", side),
                         Text::tr("The troops’ values"))),
          m_heroes(named(new NamedRows(std::bind_front(&SideValues::editHero, this)), sideKey("heroValues", side),
                         Text::tr("The heroes’ values"))) {
        auto* form = new QFormLayout(this);
        form->setContentsMargins({});
        QComboBox* general = makePost(&BattleSide::general, "general", id->names.leader);
        form->addRow(makeCaption(id->names.leader, general), general);
        m_fields->setSpacing(theme::em(0.6));
        form->addRow(m_fields);
        for (NamedRows* sheet : {m_troops, m_heroes}) {
            form->addRow(sheet);
            sheet->setErrorLine(errorLine());
        }
        form->addRow(errorLine());
        onRefresh([this, general] {
            showPost(general, ours().general, Text::tr("Nobody"));
            showValues();
        });
    }

private:
    void showValues() {
        const BattleSetup& setup = plan().setup();
        if (const auto rules = ruleSetOf(setup.houseRules); !m_rules || m_rules->text != rules->text) {
            m_rules = rules;
            makeFields();
        }
        Machine machine(*m_rules, ruleset::Field(*m_rules));
        const bool canFight = id->canFight(setup, side()).has_value();
        if (canFight)
            machine.muster(setup);
        for (std::size_t at = 0; canFight && at < m_showers.size(); ++at)
            m_showers[at](machine.field.at(side(), m_rules->sheets[Roller::Side].values[at].slot));
        setFigure(canFight ? standingOf(machine, *m_rules, side()).text : QString());
        showSheet(*m_troops, troopColumnsOf(m_rules), setup.forces.troops);
        showSheet(*m_heroes, heroColumnsOf(m_rules), setup.forces.heroes);
    }

    template <class Member>
    void showSheet(NamedRows& sheet, const std::vector<ForcesColumn<Member>>& own, const std::vector<Member>& members) {
        std::vector<SheetColumn> columns;
        columns.reserve(own.size());
        for (const ForcesColumn<Member>& column : own)
            columns.push_back(column.column);
        QStringList names;
        std::vector<std::vector<SheetCell>> rows;
        for (const Member& member : members) {
            if (member.side != side())
                continue;
            names << member.name;
            rows.emplace_back();
            for (const ForcesColumn<Member>& column : own)
                rows.back().push_back(column.cell(member));
        }
        sheet.showCells(columns, names, std::move(rows));
    }

    /// The position of the side's member in that row.
    template <class Member>
    std::size_t positionOf(int row, const std::vector<Member>& members) const {
        const auto found =
            std::ranges::find_if(members, [&](const Member& one) { return one.side == side() && row-- == 0; });
        return static_cast<std::size_t>(found - members.begin());
    }

    Status editTroop(int row, int column, const QVariant& value) {
        const TroopIx line(positionOf(row, plan().setup().forces.troops));
        const ForcesColumn<BattleTroop> own = troopColumnsOf(m_rules).at(static_cast<std::size_t>(column));
        BattleTroop troop = plan().setup().forces.troops.at(line);
        WL_TRY(own.edit(troop, value));
        return plan().setStats(own.editLabel, line, troop.stats);
    }

    /// A hero of the roster keeps the value there, for later battles too.
    Status editHero(int row, int column, const QVariant& value) {
        const HeroIx position(positionOf(row, plan().setup().forces.heroes));
        const ForcesColumn<BattleHero> own = heroColumnsOf(m_rules).at(static_cast<std::size_t>(column));
        BattleHero hero = plan().setup().forces.heroes.at(position);
        WL_TRY(own.edit(hero, value));
        if (!plan().campaign().find(hero.origin))
            return plan().set(own.editLabel, [&](BattleSetup& setup) { setup.forces.heroes[position] = hero; });
        return plan().storeAnd(own.editLabel,
                               [&, day = std::min(plan().day(), plan().campaign().today())](Campaign& campaign) {
                                   Hero kept = heroOn(campaign, hero.origin, day);
                                   kept.stats = hero.stats;
                                   return putHero(campaign, kept, day);
                               });
    }

    void makeFields() {
        clearLayout(m_fields);
        m_showers.clear();
        for (const ruleset::Quantity& value : m_rules->sheets[Roller::Side].values) {
            auto* holder = new QWidget;
            auto* row = new QHBoxLayout(holder);
            row->setContentsMargins({});
            row->setSpacing(theme::em(0.3));
            QWidget* field = named(makeValueField(value), sideKey(qPrintable(value.key), side()), value.title);
            field->setToolTip(toolTipText(value.about.isEmpty() ? value.rangeText() : value.about));
            if (value.form != ruleset::Form::YesOrNo)
                row->addWidget(new PlainLabel(value.title, TextRole::Body, Tone::Muted));
            row->addWidget(field);
            holder->setMinimumHeight(theme::em(2));
            m_fields->addWidget(holder);
        }
        orderTabsByLayout(this);
    }

    QWidget* makeValueField(const ruleset::Quantity& value) {
        const auto store = [this, value](QWidget* field, const QString& text) {
            settle(plan().edit(fill(Text::tr("Change %1"), value.title),
                               [&](BattleSetup& setup) -> Status {
                                   const Result<double> read = value.read(text);
                                   WL_TRY(text.isEmpty() ? 0.0 : read);
                                   setup.sides[side()].options.edit<ruleset::RuleSetValues>().set(
                                       *m_rules, value.key, read ? std::optional(value.stored(*read)) : std::nullopt);
                                   return {};
                               }),
                   field);
        };
        if (value.form == ruleset::Form::YesOrNo) {
            auto* box = new QCheckBox(menuText(value.title));
            connect(box, &QCheckBox::clicked, this, [=](bool on) { store(box, on ? "yes" : "no"); });
            m_showers.emplace_back([box](double now) { box->setChecked(now != 0); });
            return box;
        }
        if (!value.choices.isEmpty()) {
            QComboBox* box = makeChoice({}, {});
            box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
            box->setMinimumContentsLength(0);
            for (const QString& choice : value.choices)
                box->addItem(value.text(value.read(choice).value_or(0)));
            connect(box, &QComboBox::activated, this, [=](int item) { store(box, value.choices[item]); });
            m_showers.emplace_back([=](double now) { box->setCurrentText(value.text(now)); });
            return box;
        }
        auto* field = new TextField;
        field->setAlignment(Qt::AlignRight);
        field->setFixedWidth(theme::em(3));
        connect(field, &TextField::committed, this, [=](const QString& text) { store(field, text.trimmed()); });
        m_showers.emplace_back([=](double now) { field->showValue(value.text(now)); });
        return field;
    }

    std::shared_ptr<const RuleSet> m_rules;
    FlowLayout* m_fields;
    std::vector<std::function<void(double)>> m_showers; ///< one for each of the side's values
    NamedRows* m_troops;
    NamedRows* m_heroes;
};

} // namespace

SideRules* makeSideValues(Plan& plan, Side side) {
    return new SideValues(plan, side);
}

} // namespace warledger::custom
