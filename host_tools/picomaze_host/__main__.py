from picomaze_host.cli.main import main

main()
