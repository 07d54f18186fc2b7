#pragma once

#include "ui/odds/LiveForecast.h"

#include <QColor>
#include <QWidget>

class QGridLayout;
class QPushButton;

namespace warledger {

class PlainLabel;

/// Win, draw and loss as one bar, with the figures under it.
class OddsBar : public QWidget {
    Q_OBJECT
public:
    explicit OddsBar(QWidget* parent = nullptr);
    /// Without chances the bar is empty.
    void setChances(std::optional<Chances> chances, const BattleSetup& setup);

    const std::optional<Chances>& chances() const { return m_chances; }

    struct Label {
        QString text;
        QRectF box;
    };
    /// The first side's, the second's and the draw's, each in the longest wording that leaves them apart.
    std::array<Label, 3> labels() const;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<Chances> m_chances;
    PerSide<QColor> m_colours;
};

/// A small bar chart of how the runs were spread.
class SpreadChart : public QWidget {
    Q_OBJECT
public:
    explicit SpreadChart(QWidget* parent = nullptr);
    void setSpread(std::vector<qint64> counts, const QColor& colour, const QString& firstLabel,
                   const QString& lastLabel);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<qint64> m_counts;
    QColor m_colour;
    QString m_firstLabel;
    QString m_lastLabel;
};

/// All that a forecast says. The answer comes first: who wins, and at what cost. Then come routs, casualties, rounds,
/// heroes' falls and the method.
class OddsDetails : public QWidget {
    Q_OBJECT
public:
    explicit OddsDetails(const LiveForecast& live, QWidget* parent = nullptr);

    /// Keeps all but the answer behind a button.
    void fold();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showRounds(const Forecast& forecast);

    const LiveForecast& m_live;
    PlainLabel* m_verdict;
    QPushButton* m_unfold;
    OddsBar* m_bar;
    PlainLabel* m_cost;
    QWidget* m_more;
    PerSide<PlainLabel*> m_names{};
    PerSide<PlainLabel*> m_losses{};
    PerSide<SpreadChart*> m_casualties{};
    PerSide<PlainLabel*> m_falls{};
    PlainLabel* m_length;
    SpreadChart* m_rounds;
    PlainLabel* m_assumptions;
};

/// For a battle's header: the bar, with a button that drops down the details and one that hides the odds.
/// While they are hidden, it is a single button that shows them again.
class OddsStrip : public QWidget {
    Q_OBJECT
public:
    explicit OddsStrip(QWidget* parent = nullptr);
    /// Call it after every step. It returns at once.
    void setBattle(const Battle& battle);
    const LiveForecast& live() const { return m_live; }

private:
    void refresh();
    void showDetails();

    LiveForecast m_live;
    OddsBar* m_bar;
    QPushButton* m_details;
    QPushButton* m_toggle;
};

} // namespace warledger
