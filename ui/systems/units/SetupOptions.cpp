#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/units/Stacks.h"
#include "ui/setup/FormParts.h"
#include "ui/setup/SideRules.h"
#include "ui/systems/units/SystemUi.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/Labels.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSpinBox>

namespace warledger {
namespace {

/// The scale and the PCs' mission.
class UnitOptions : public SetupOptions {
    Q_DECLARE_TR_FUNCTIONS(UnitOptions)

public:
    explicit UnitOptions(Plan& plan);

private:
    void refresh();
    void storeMission();
    void rescale(Sizing sizing, std::optional<int> figure);

    Plan& m_plan;
    QSpinBox* m_scale = nullptr;
    QComboBox* m_sizing = nullptr;
    PlainLabel* m_proportions = new PlainLabel({}, TextRole::Small, Tone::Muted);
    TextField* m_mission = nullptr;
    QComboBox* m_missionSide = nullptr;
};

UnitOptions::UnitOptions(Plan& plan) : m_plan(plan) {
    connect(this, &SetupOptions::refreshing, this, &UnitOptions::refresh);
    m_scale = makeSpinBox(0, limits::unitSize, "scale", tr("Scale"));
    connect(m_scale, &QSpinBox::valueChanged, this, [this](int figure) {
        rescale(scaleOf(m_plan.setup()).sizing, figure == 0 ? std::nullopt : std::optional(figure));
    });
    m_sizing = named(new QComboBox, "sizing", tr("How units are sized"));
    m_sizing->addItems({tr("One unit size"), tr("Size by creature")});
    m_sizing->setToolTip(tr("One size makes a HD mean the same on both sides, and so keeps their proportions.\n"
                            "By creature, each line has the unit size that its roster gives it."));
    connect(m_sizing, &QComboBox::activated, this, [this](int choice) {
        const auto sizing = static_cast<Sizing>(choice);
        const auto& own = m_plan.setup().options.get<UnitSetup>();
        rescale(sizing, sizing == Sizing::OneSize ? own.unitSize : own.scale);
    });
    m_proportions->setObjectName("proportions");
    m_proportions->setWordWrap(true);
    m_mission = named(new TextField, "mission", tr("The PCs' mission"));
    m_mission->setPlaceholderText(tr("Optional, such as “Slay the necromancer”"));
    m_mission->setMaxLength(limits::nameLength);
    connect(m_mission, &TextField::committed, this, &UnitOptions::storeMission);
    m_missionSide = makeChoice("missionSide", tr("The side that the mission helps"));
    connect(m_missionSide, &QComboBox::activated, this, &UnitOptions::storeMission);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.2));
    auto* row = new QHBoxLayout;
    row->setSpacing(theme::em(0.5));
    column->addLayout(row);
    column->addWidget(m_proportions);
    row->addWidget(m_sizing);
    row->addWidget(m_scale);
    row->addWidget(makeCaption(tr("The PCs' mission"), m_mission));
    row->addWidget(m_mission, 2);
    row->addWidget(makeCaption(tr("for"), m_missionSide));
    row->addWidget(m_missionSide, 1);
}

void UnitOptions::refresh() {
    const BattleSetup& setup = m_plan.setup();
    const bool oneSize = scaleOf(setup).sizing == Sizing::OneSize;
    const auto& own = setup.options.get<UnitSetup>();
    m_sizing->setCurrentIndex(static_cast<int>(scaleOf(setup).sizing));
    m_proportions->setText(proportionsText(setup.forces));
    m_scale->setPrefix(oneSize ? QString() : tr("1 : "));
    m_scale->setSuffix(oneSize ? tr(" a unit") : QString());
    m_scale->setToolTip(oneSize ? tr("How many individuals make one unit.\n"
                                     "Auto is the lowest round number that leaves the stronger side 30 HD or fewer.")
                                : tr("Every stack's HD are divided by this scale.\n"
                                     "Auto is the lowest that keeps every stack at 10 HD or under."));
    m_scale->setSpecialValueText(oneSize ? fill(tr("Auto, %1 a unit"), defaultSize(setup.forces))
                                         : fill(tr("Auto, 1 : %1"), defaultScale(setup.forces)));
    m_scale->setMinimumWidth(m_scale->fontMetrics().horizontalAdvance(m_scale->specialValueText()) + theme::em(2.6));
    showValue(m_scale, (oneSize ? own.unitSize : own.scale).value_or(0));
    m_mission->showValue(setup.mission ? setup.mission->name : QString());
    m_missionSide->clear();
    for (const Side side : bothSides)
        m_missionSide->addItem(swatchIcon(QColor(colourOf(setup, side))), sideTitle(setup, side));
    m_missionSide->setCurrentIndex(setup.mission ? setup.mission->side : setup.forces.sideOfPcs().value_or(FirstSide));
    m_missionSide->setEnabled(setup.mission.has_value());
}

void UnitOptions::rescale(Sizing sizing, std::optional<int> figure) {
    settle(m_plan.set(tr("Change the scale"), [&](BattleSetup& setup) { rescaleUnits(setup, sizing, figure); }),
           m_scale);
}

void UnitOptions::storeMission() {
    const Mission mission{m_mission->text().trimmed(), static_cast<Side>(m_missionSide->currentIndex())};
    settle(m_plan.set(tr("Change the mission"),
                      [&](BattleSetup& setup) {
                          setup.mission = mission.name.isEmpty() ? std::nullopt : std::optional(mission);
                      }),
           m_mission);
}

} // namespace

SetupOptions* units::makeSetupOptions(Plan& plan) {
    return new UnitOptions(plan);
}

} // namespace warledger
