#pragma once

#include "core/dice/Dice.h"
#include "ui/theme/Theme.h"

#include <QWidget>

#include <functional>
#include <optional>
#include <vector>

namespace warledger {

/// Every sum that some dice can show, in a row, grouped by what it does, with the one that was rolled marked.
class RollScale : public QWidget {
    Q_OBJECT
public:
    struct Band {
        QString meaning;
        Tone tone = Tone::Muted;
    };

    explicit RollScale(QWidget* parent = nullptr);
    void setRolls(Dice dice, std::optional<int> roll, const std::function<Band(int)>& bandOf);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Run {
        int first = 0;
        int last = 0;
        Band band;
    };

    std::vector<Run> m_runs;
    std::optional<int> m_roll;
};

} // namespace warledger
