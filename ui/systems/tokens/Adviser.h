#pragma once

#include "core/systems/tokens/Advice.h"
#include "ui/odds/LiveForecast.h"

namespace warledger {

/// Advice on the levels of engagement that keeps up with a battle, as a LiveForecast does.
class EngagementAdviser : public QObject {
    Q_OBJECT
public:
    explicit EngagementAdviser(QObject* parent = nullptr);
    /// Asks for advice on this battle. There is some only in the step of engagement.
    void setBattle(const Battle& battle);

    /// "win +3.2 · falls 41%", without the first part for the chosen level. Empty until it is known.
    QString text(HeroIx hero, Engagement level) const;
    /// The same in a sentence, for a tooltip.
    QString explanation(HeroIx hero, Engagement level) const;

signals:
    void changed();

private:
    void restart();
    const EngagementAdvice* find(HeroIx hero, Engagement level) const;

    Background<std::vector<EngagementAdvice>> m_background{[this](const std::vector<EngagementAdvice>& advice) {
        m_advice = advice;
        emit changed();
    }};
    std::optional<Battle> m_battle;
    std::vector<EngagementAdvice> m_advice;
};

} // namespace warledger
