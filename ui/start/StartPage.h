#pragma once

#include <QWidget>

#include <functional>

class QVBoxLayout;

namespace warledger {

class Notice;

/// What the window shows while no campaign is open.
class StartPage : public QWidget {
    Q_OBJECT
public:
    explicit StartPage(QWidget* parent = nullptr);

    void showError(const QString& message, const QString& actionText, const std::function<void()>& action);
    void dismissError();

signals:
    void newRequested();
    void openRequested();
    void fileChosen(const QString& path);
    /// With `fight`, straight to the first round of Lonely Wood.
    void exampleRequested(bool fight);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeOwnCard();
    QWidget* makeExampleCard();
    void listRecentFiles();

    Notice* m_error;
    QVBoxLayout* m_recent = nullptr;
};

} // namespace warledger
