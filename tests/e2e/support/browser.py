"""Debian's Chromium, headless."""

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from support.processes import IS_ROOT, wait_for

DESKTOP = (1280, 900)


class Browser(webdriver.Chrome):
    """Selenium's driver, with a few shorthands. Files that it saves go to `downloads`."""

    def __init__(self, folder):
        options = webdriver.ChromeOptions()
        options.binary_location = "/usr/bin/chromium"
        for argument in ("--headless", "--disable-gpu", "--disable-dev-shm-usage", f"--user-data-dir={folder}/profile",
                         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"):
            options.add_argument(argument)
        if IS_ROOT:
            options.add_argument("--no-sandbox")  # Chromium does not start as root without it
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        super().__init__(service=Service("/usr/bin/chromedriver"), options=options)
        self.downloads = None

    def prepare(self, downloads, javascript, dark, size):
        self.downloads = downloads
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)})
        self.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})  # some versions start unfocused
        self.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not javascript})
        self.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                             {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False})

    def find_all(self, selector):
        return self.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        """Waits for the first element that matches a CSS selector."""
        return wait_for(lambda: self.find_all(selector), selector)[0]

    def has_loaded(self):
        return self.execute_script("return document.readyState") == "complete"

    def download(self, extension):
        """Waits for the one such file. Chromium may reserve its name with an empty file first."""
        [path] = wait_for(lambda: [each for each in self.downloads.glob(f"*.{extension}") if each.stat().st_size],
                          f"the {extension} file")
        return path

    def console_errors(self):
        """Those since the last call, failed loads and broken content security policy among them."""
        return [entry["message"] for entry in self.get_log("browser") if entry["level"] == "SEVERE"]

    def leave(self):
        errors = self.console_errors()
        self.get("about:blank")
        self.execute_cdp_cmd("Network.clearBrowserCookies", {})
        self.console_errors()
        assert not errors, f"the browser's console has errors: {errors}"
