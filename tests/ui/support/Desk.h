#pragma once

// Driving the real window as a GM would.

#include "tests/support/Support.h"
#include "ui/frame/MainWindow.h"
#include "ui/systems/Registry.h"

#include <QTemporaryDir>

#include <exception>
#include <functional>
#include <memory>

class QAbstractItemView;
class QDialog;
class QMimeData;

namespace warledger::test {

inline const bool hasSystemUis = (installSystemUis(), true);

/// The visible widget of that objectName under `root`, or any other object of that name. Its absence ends the test.
template <class T = QWidget>
T* find(const QObject* root, const QString& name) {
    for (T* object : root->findChildren<T*>(name))
        if (const auto* widget = qobject_cast<QWidget*>(object); widget == nullptr || widget->isVisible())
            return object;
    throw std::runtime_error("nothing visible is named " + name.toStdString());
}

/// Runs queued calls and deferred deletions.
void settle();
/// Types at whatever has the focus, following it as it moves. "\n" is Enter and "\t" is Tab.
void type(const QString& text);
void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
/// Focuses a field, selects what it holds, and types over it.
void typeInto(QWidget* field, const QString& text);
/// Types over a cell and presses Enter.
void typeInto(QAbstractItemView* view, int row, int column, const QString& text);
/// The button must be enabled.
void click(const QObject* root, const QString& buttonName);
void drag(QWidget* widget, QPoint from, QPoint to);
/// Brings `data` over the widget from outside, and lets go of it.
void drop(QWidget* widget, QPoint at, const QMimeData& data);
/// Runs `open`, which must show a modal dialog, and has `answer` fill it in. If that leaves it open it is cancelled.
void inDialog(const std::function<void()>& open, const std::function<void(QDialog*)>& answer);
/// Lets every fallen hero whose fate is not chosen live, and applies the aftermath that is in view.
void applyAftermathOn(const QWidget& window);
/// What the visible labels, buttons, fields and views under `root` say, one to a line.
QString visibleText(const QWidget* root);

/// A window of 1366×768, shown and active, on a campaign in a temporary folder.
class Desk {
public:
    explicit Desk(const Campaign& campaign = {});

    MainWindow& window() const { return *m_window; }
    Workspace& workspace() const { return *m_window->workspace(); }
    Document& document() const { return workspace().document(); }
    const Campaign& campaign() const { return workspace().campaign(); }
    QString campaignPath() const { return path("Test.warledger"); }
    /// For another file in the temporary folder.
    QString path(const QString& name) const { return m_folder.filePath(name); }

    /// Closes the window, and opens the file in a new one.
    void restart();

    template <class T = QWidget>
    T* find(const QString& name) const {
        return test::find<T>(m_window.get(), name);
    }
    void click(const QString& buttonName) const { test::click(m_window.get(), buttonName); }
    /// The action must be enabled.
    void trigger(const QString& actionName) const;
    QString text() const { return visibleText(m_window.get()); }

private:
    void showWindow();

    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace warledger::test
