#pragma once

#include "core/systems/units/Advice.h"
#include "ui/odds/LiveForecast.h"

namespace warledger {

/// Advice on targets that keeps up with a battle, as a LiveForecast does.
class TargetAdviser : public QObject {
    Q_OBJECT
public:
    explicit TargetAdviser(QObject* parent = nullptr);
    /// Asks for advice on this unit's targets. With no unit there is none.
    void setChoice(const Battle& battle, std::optional<UnitIx> unit);

    /// Whether the advice for the present choice has arrived.
    bool isKnown() const { return !m_advice.empty(); }
    /// The target that helps most, once that is known and there is a choice.
    std::optional<UnitIx> best() const;
    /// "helps most, +2.1", "−3.0", or empty where the target makes no difference.
    QString text(UnitIx target) const;

signals:
    void changed();

private:
    void restart();

    Background<std::vector<TargetAdvice>> m_background{[this](const std::vector<TargetAdvice>& advice) {
        m_advice = advice;
        emit changed();
    }};
    std::optional<std::pair<Battle, UnitIx>> m_choice;
    std::vector<TargetAdvice> m_advice;
};

} // namespace warledger
