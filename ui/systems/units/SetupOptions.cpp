#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/units/Stacks.h"
#include "ui/setup/FormParts.h"
#include "ui/setup/SideRules.h"
#include "ui/systems/units/SystemUi.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Inputs.h"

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
    void refresh() override;

private:
    void storeMission();

    Plan& m_plan;
    QSpinBox* m_scale = nullptr;
    TextField* m_mission = nullptr;
    QComboBox* m_missionSide = nullptr;
};

UnitOptions::UnitOptions(Plan& plan) : m_plan(plan) {
    m_scale = makeSpinBox(0, limits::unitSize, "scale", tr("Scale"));
    m_scale->setPrefix(tr("1 : "));
    m_scale->setToolTip(tr("Every stack's HD are divided by the scale, which keeps them small and in proportion.\n"
                           "Auto is the lowest that keeps every stack at 10 HD or under."));
    connect(m_scale, &QSpinBox::valueChanged, this, [this](int scale) {
        const std::optional<int> chosen = scale == 0 ? std::nullopt : std::optional(scale);
        settle(m_plan.set(tr("Change the scale"), [&](BattleSetup& setup) { rescaleUnits(setup, chosen); }), m_scale);
    });

    m_mission = named(new TextField, "mission", tr("The PCs' mission"));
    m_mission->setPlaceholderText(tr("Optional, such as “Slay the necromancer”"));
    m_mission->setMaxLength(limits::nameLength);
    connect(m_mission, &TextField::committed, this, &UnitOptions::storeMission);
    m_missionSide = makeChoice("missionSide", tr("The side that the mission helps"));
    connect(m_missionSide, &QComboBox::activated, this, &UnitOptions::storeMission);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(makeCaption(tr("Scale"), m_scale));
    row->addWidget(m_scale);
    row->addWidget(makeCaption(tr("The PCs' mission"), m_mission));
    row->addWidget(m_mission, 2);
    row->addWidget(makeCaption(tr("for"), m_missionSide));
    row->addWidget(m_missionSide, 1);
}

void UnitOptions::refresh() {
    const BattleSetup& setup = m_plan.setup();
    m_scale->setSpecialValueText(fill(tr("Auto, 1 : %1"), defaultScale(setup.forces)));
    m_scale->setMinimumWidth(m_scale->fontMetrics().horizontalAdvance(m_scale->specialValueText()) + theme::em(2.6));
    showValue(m_scale, setup.options.get<UnitSetup>().scale.value_or(0));
    m_mission->showValue(setup.mission ? setup.mission->name : QString());
    m_missionSide->clear();
    for (const Side side : bothSides)
        m_missionSide->addItem(swatchIcon(QColor(colourOf(setup, side))), sideTitle(setup, side));
    m_missionSide->setCurrentIndex(setup.mission ? setup.mission->side : setup.forces.sideOfPcs().value_or(FirstSide));
    m_missionSide->setEnabled(setup.mission.has_value());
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
