#pragma once

#include "core/view/BattleView.h"
#include "ui/widgets/Inks.h"

#include <QWidget>

#include <memory>

namespace warledger {

/// A battle's timeline. A click or the arrow keys select a round, and its story and rolls show beside the picture;
/// Escape puts them away. It works from a strip of about ten lines' height up to a whole page.
class TimelineWidget : public QWidget {
    Q_OBJECT

public:
    explicit TimelineWidget(QWidget* parent = nullptr);
    ~TimelineWidget() override;

    void setView(BattleView view);
    /// As setView(), and for a finished battle it adds the chance of winning once that is worked out in the background.
    void setBattle(const Battle& battle, BattleView view);
    const BattleView& view() const;

    /// 0 for none.
    int selectedRound() const;
    void selectRound(int round);

signals:
    void roundSelected(int round);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    void showRound();
    bool handleKey(int key);

    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace warledger
