#pragma once

#include "ui/help/Manual.h"

#include <QDialog>

#include <vector>

class QLineEdit;
class QListWidget;
class QListWidgetItem;

namespace warledger {

class ManualView;

/// The manual, with its contents and a search. It is not modal, so that a GM can follow it while playing.
class HelpDialog : public QDialog {
    Q_OBJECT
public:
    /// Shows that address, in place of any help that `window` has open. It can be read beside a modal dialog too, and
    /// then closes with that dialog.
    static HelpDialog* showFor(QWidget* window, const QString& address, const HouseRules& rules);

    /// Follows a link: "guide.md", "guide.md#4-fight-it", or "#4-fight-it" on the same page.
    void go(const QString& link);
    QString address() const { return m_address; }

protected:
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Visit {
        QString address;
        int place = 0;
    };

    HelpDialog(Manual manual, QWidget* parent);
    void display(const QString& address);
    void goBack();
    void remember();
    void search(const QString& query);
    void addHeading(const QString& text);
    QListWidgetItem* addEntry(const QString& text, const QString& address);
    void selectEntry();

    Manual m_manual;
    QString m_address;
    std::vector<Visit> m_trail;
    bool m_isSearching = false;
    QLineEdit* m_search;
    QPushButton* m_back;
    QListWidget* m_list;
    ManualView* m_view;
};

} // namespace warledger
