from conflearn.cli import main

main()
