#pragma once

#include "core/battle/Battle.h"

#include <QWidget>

class QHBoxLayout;

namespace warledger {

/// Both sides' colours, names and what they have left, facing each other.
class BattleHeader : public QWidget {
    Q_OBJECT
public:
    explicit BattleHeader(QWidget* parent = nullptr);

    void showBattle(const Battle& battle);
    /// Puts a widget between the sides.
    void setCentre(QWidget* widget);

private:
    class Banner;
    PerSide<Banner*> m_banners{};
    QHBoxLayout* m_row;
};

/// "Round 2   Engage › Attack › Duels", with the step in hand marked.
class StepBar : public QWidget {
    Q_OBJECT
public:
    explicit StepBar(QWidget* parent = nullptr);

    void setSteps(const QString& title, const QStringList& steps, qsizetype current);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_title;
    QStringList m_steps;
    qsizetype m_current = -1;
};

} // namespace warledger
