#pragma once

#include "core/forecast/Explanation.h"

#include <QWidget>

class QVBoxLayout;

namespace warledger {

class PlainLabel;

/// Says that even the winner would lose most of its troops, and offers each rule that would mend that as a button.
class RemedyOffer : public QWidget {
    Q_OBJECT
public:
    explicit RemedyOffer(QWidget* parent = nullptr);

    /// `allDie` is whether the campaign counts every loss as dead.
    void showRemedies(double winnersCasualties, const std::vector<MeasuredRemedy>& remedies, bool allDie);

signals:
    void changeChosen(const warledger::SetupChange& change);
    void woundedChosen();

private:
    PlainLabel* m_text;
    QVBoxLayout* m_column;
    std::vector<QWidget*> m_rows;
};

} // namespace warledger
