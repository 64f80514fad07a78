</main>
<p class="unseen" id="news" role="status"></p>
</body>
</html>
