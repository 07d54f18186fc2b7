#pragma once

#include "core/exchange/roster/Sheet.h"

#include <QListWidget>

#include <set>

namespace warledger {

/// An import's errors, warnings and notes, the gravest first. It takes no room while there are none.
class MessageList : public QListWidget {
    Q_OBJECT
public:
    explicit MessageList(QWidget* parent = nullptr);

    /// A message's index is a place in the sheet. An error is left out once its row is no longer among `faulty`.
    void showMessages(const std::vector<ImportMessage>& messages, const std::set<int>& faulty);

signals:
    void sourceChosen(int source);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();
};

} // namespace warledger
